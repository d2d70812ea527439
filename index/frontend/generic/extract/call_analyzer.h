// Decides what message a call makes: by a rule, by the definition of a wrapper, or by its name.
#pragma once

#include "index/frontend/generic/extract/logger_attributes.h"
#include "index/frontend/generic/extract/text_builder.h"
#include "index/frontend/generic/extract/wrapper_cache.h"

namespace tracelsp::generic {

struct AnalyzedMessage {
  MessageText text;
  std::string fields; ///< Encoded as `MessageText::placeholders` are.
  std::string category;
  EnableTextList enable;
  RuleOrigin origin;
  Level level = Level::Text;
  LineFlow flow = LineFlow::Stored;
};

/// Has the work budget of one message.
class CallAnalyzer {
public:
  /// A format that depends on a branch yields that of the branch number `branchIndex`.
  CallAnalyzer(FileContext &context, WrapperCache &wrappers, size_t branchIndex)
      : context_(context), wrappers_(wrappers), texts_(context, branchIndex) {}

  std::optional<AnalyzedMessage> analyzeCall(const CallExpression &call);
  /// Returns the number of branches that the call's text has. Each is a message.
  size_t getBranchCount() const { return texts_.getBranchCount(); }

private:
  std::optional<AnalyzedMessage> applyLoggerVariable(const CallExpression &call);
  std::optional<AnalyzedMessage> applyRules(const CallExpression &call);
  std::optional<AnalyzedMessage> applyRule(const CallExpression &call, const Rule &rule,
                                           LoggerAttributes logger);
  void applyLevel(const CallExpression &call, const Rule &rule, const LoggerAttributes &logger,
                  AnalyzedMessage &message);
  std::optional<AnalyzedMessage> applyWrappers(const CallExpression &call, bool isInFileOnly);
  std::optional<AnalyzedMessage> inlineWrapper(const CallExpression &call, const Wrapper &wrapper);
  std::optional<AnalyzedMessage> applyName(const CallExpression &call);
  std::optional<AnalyzedMessage> applyFormatter(const CallExpression &call);

  FileContext &context_;
  WrapperCache &wrappers_;
  TextBuilder texts_;
  unsigned wrapperDepth_ = 0;
  unsigned remainingInlineCount_ = 32;
};

} // namespace tracelsp::generic
