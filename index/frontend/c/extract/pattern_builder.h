// Builds the pattern of a stream operand, or of a format and its values.
#pragma once

#include "index/frontend/c/extract/string_concatenation.h"
#include "index/rules/format_parser.h"

namespace tracelsp {

/// Appends to one `PatternText`.
class PatternBuilder {
public:
  PatternBuilder(ExtractionState &state, const ExtractionContext &context, PatternText &text)
      : state_(state), context_(context), text_(text) {}

  /// Appends one stream operand, or the value of a `%s`.
  void appendOperand(Tokens expression, std::string_view spec = {});

  /// Returns false, and appends nothing, if the text of `format` is unknown.
  bool appendFormat(Tokens format, std::span<const Tokens> values, Dialect dialect);

  void appendTemplate(const TextTemplate &pieces, const CallSyntax &call);

  /// Returns true if a call-site literal was appended.
  bool usesCallSite() const { return usesCallSite_; }
  /// Returns the level constant that is concatenated before the format, if any.
  const LevelConstant *getLevel() const { return level_; }

private:
  bool appendLiteralText(Tokens expression);
  bool appendChoice(Tokens expression, std::string_view spec);
  bool appendJoinedTerms(Tokens expression, char operatorKind);
  bool appendValueCall(Tokens expression);
  bool appendChainedFormat(Tokens expression);
  bool appendTranslatedFormat(Tokens format, std::span<const Tokens> values, Dialect dialect);
  std::optional<Dialect> guessFormatterDialect(const CallSyntax &call, unsigned formatIndex) const;
  ArgumentList bindCallerValues(const Concatenation &format, std::span<const FormatPiece> pieces,
                                std::span<const Tokens> values) const;
  void appendConversions(const Concatenation &format, std::span<const Tokens> values,
                         Dialect dialect);

  ExtractionState &state_;
  const ExtractionContext &context_;
  PatternText &text_;
  bool usesCallSite_ = false;
  const LevelConstant *level_ = nullptr;
};

/// Returns true if `.arg(` starts at `tokens[index]`.
bool isArgCall(Tokens tokens, size_t index);

/// Appends the branches of the `?:` operators in `expression`, or else `expression` itself.
void appendBranches(Tokens expression, llvm::SmallVectorImpl<Tokens> &branches);

} // namespace tracelsp
