// Instantiates the category and enable templates of a rule. Results are valid until the next file.
#pragma once

#include "index/frontend/c/extract/call_syntax.h"

namespace tracelsp {

/// What the level argument of a call specifies.
struct LevelArgument {
  std::optional<Level> level;
  std::span<const EnableTemplate> enable; ///< At most one.
  bool continuesLine = false;
};

/// Looks up the first constant of `argument` in `levels`. For `a ? b : c`, omits its enable
/// condition.
LevelArgument findLevelInSet(const LevelSet &levels, Tokens argument);

/// The values of `{category}` and `{value}`; empty if unknown.
struct TemplateVariables {
  std::string_view category;
  std::string_view value;
};

class RuleInstantiator {
public:
  RuleInstantiator(ExtractionState &state, const Rule &rule, const CallSyntax &call,
                   const ExtractionContext &context)
      : state_(state), rule_(rule), call_(call), context_(context) {}

  /// Returns the first of the rule's categories whose variables are all known.
  std::string_view getCategory();
  /// Returns the first of `alternatives` whose variables are all known.
  EnableCondition getEnable(std::span<const EnableTemplate> alternatives,
                            TemplateVariables variables);

private:
  /// Which arguments a `{#N}` accepts besides numbers.
  enum class AcceptedNames : uint8_t { None, Qualified, Unqualified };

  std::optional<std::string_view> instantiate(const TextTemplate &pieces, AcceptedNames accepted,
                                              TemplateVariables variables);

  ExtractionState &state_;
  const Rule &rule_;
  const CallSyntax &call_;
  const ExtractionContext &context_;
};

} // namespace tracelsp
