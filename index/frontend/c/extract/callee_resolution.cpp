#include "index/frontend/c/extract/callee_resolution.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp {
namespace {

/// Returns false for `DEBUG("text %d", n)` and `DEBUG(2, ("text", n))`, which take a format.
bool hasCodeArgument(const CallSyntax &call) {
  const auto isText = [&](unsigned index) {
    return getKindAt(stripParentheses(call.getArgument(index)), 0) == token::string;
  };
  if (call.arguments.empty() || isText(1))
    return false;
  // One string before the code is a category.
  return !isText(0) || (call.arguments.size() > 1 &&
                        call.arguments[0][0].text.find_first_of("% {") == std::string_view::npos);
}

bool isRuleApplicable(const NamedRule &named, const CallSyntax &call, CalleeUsage usage) {
  if (named.isMember != call.isMember || (!named.scope.empty() && named.scope != call.scope))
    return false;
  switch (named.rule->kind) {
  case RuleKind::Stream:
    return usage == CalleeUsage::Streamed;
  case RuleKind::Value:
    return usage != CalleeUsage::Streamed && call.hasParentheses;
  case RuleKind::Assertion:
  case RuleKind::Condition:
  case RuleKind::Setting:
  case RuleKind::Logger:
  case RuleKind::Field:
    return false;
  case RuleKind::Guard:
    return usage == CalleeUsage::Called && hasCodeArgument(call);
  default:
    return usage == CalleeUsage::Called;
  }
}

/// A rule that names no definition describes a system function.
bool isSystemRule(const Rule &rule) {
  return rule.kind == RuleKind::Value || (rule.definedIn.empty() && rule.definedWith.empty());
}

} // namespace

CalleeResolution resolveCallee(const ExtractionState &state, const CallSyntax &call,
                               CalleeUsage usage, const ExtractionContext &context) {
  const SymbolEntry &symbol = *call.symbol;
  llvm::SmallVector<const Rule *, 4> rules;
  for (const NamedRule &named : symbol.rules)
    if (isRuleApplicable(named, call, usage))
      rules.push_back(named.rule);
  const auto findRule = [&](auto isAccepted) {
    const auto found = llvm::find_if(rules, isAccepted);
    return found == rules.end() ? nullptr : *found;
  };
  if (!rules.empty() && rules.front()->ignoresDefinition)
    return {rules.front()};

  LookupResult lookup = state.findDefinitions(symbol, context.macroFile);
  const auto isMethod = [](const Definition &definition) {
    return definition.record->kind == DefinitionKind::Method;
  };
  if (call.isMember && llvm::none_of(lookup.definitions, isMethod))
    lookup = {};

  const bool isNear = lookup.distance <= ScopeDistance::Directory;
  if (const Rule *rule = findRule([&](const Rule *candidate) {
        return isNear ? matchesDefinition(*candidate, lookup.definitions.front())
                      : llvm::is_contained(symbol.matchedRules, candidate);
      }))
    return {rule};
  if (const Rule *rule = findRule(std::mem_fn(&Rule::ignoresDefinition)))
    return {rule};
  const Rule *fallback = findRule([&](const Rule *candidate) {
    return !candidate->needsDefinition && (!isNear || candidate->kind == RuleKind::Value);
  });
  // A distant definition does not override a system function.
  if (lookup.definitions.empty() || (fallback != nullptr && isSystemRule(*fallback)))
    return {fallback};
  return {nullptr, lookup.definitions, fallback, !isNear && symbol.files.size() > symbol.stubs + 1,
          lookup.distance};
}

} // namespace tracelsp
