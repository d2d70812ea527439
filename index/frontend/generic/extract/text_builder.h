// Evaluates expressions to patterns: literals, concatenations, formats, constants and catalog keys.
#pragma once

#include "index/frontend/generic/extract/file_context.h"
#include "index/frontend/generic/extract/format_fields.h"
#include "index/frontend/generic/extract/message_text.h"

namespace tracelsp::generic {

/// Which variables stand for the text that was assigned to them.
enum class VariableScope : uint8_t { None, Constants, All };

/// Has a work budget, so each message needs its own.
class TextBuilder {
public:
  /// A text that depends on a branch is that of the branch number `branchIndex`.
  explicit TextBuilder(FileContext &context, size_t branchIndex = 0)
      : context_(context), branchIndex_(branchIndex) {}

  /// Returns which of `branchCount` alternative texts applies.
  size_t selectBranch(size_t branchCount);
  /// Returns the largest number of alternatives so far.
  size_t getBranchCount() const { return branchCount_; }

  /// Appends `expression` if it has literal text. Otherwise returns false and appends nothing.
  bool appendText(Expression expression, VariableScope scope, MessageText &text);
  /// Appends the text of `expression`, or else a placeholder.
  void appendTextOrValue(Expression expression, VariableScope scope, MessageText &text);
  /// Appends `format` with its fields filled from `values`. `use` is where named fields are looked
  /// up. Returns the fields.
  SplitFormat appendFormatted(const MessageText &format, Dialect dialect,
                              std::span<const Expression> values, Expression use,
                              MessageText &text);
  /// Returns the index in `call.arguments` of the format of `rule`, or their count.
  size_t findFormatIndex(const CallExpression &call, const Rule &rule);
  /// Appends the text that `call` produces by `rule`, with `format` for its format argument at
  /// `formatIndex`. Returns the arguments that are not part of the text.
  ExpressionList appendCall(const CallExpression &call, const Rule &rule, size_t formatIndex,
                            Expression format, MessageText &text);

private:
  bool appendNode(Expression expression, VariableScope scope, MessageText &text);
  void appendValue(Expression value, const FormatField &field, MessageText &text);
  bool appendChoice(Expression conditional, MessageText &text);
  bool appendConcatenation(Expression concatenation, MessageText &text);
  bool appendPercent(Expression percent, MessageText &text);
  bool appendVariable(Expression variable, VariableScope scope, MessageText &text);
  bool appendForeignConstant(Expression variable, MessageText &text);
  bool appendValueCall(const CallExpression &call, VariableScope scope, MessageText &text);
  bool appendCatalogEntry(const CallExpression &call, MessageText &text);
  bool appendMissingKey(const CallExpression &call, MessageText &text);
  void appendTemplate(const TextTemplate &pieces, const CallExpression &call, MessageText &text);

  FileContext &context_;
  size_t branchIndex_;
  size_t branchCount_ = 1;
  unsigned remainingStepCount_ = 1024;
  unsigned depth_ = 0;
};

} // namespace tracelsp::generic
