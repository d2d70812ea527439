#include "index/frontend/c/extract/wrapper_application.h"

#include "index/frontend/c/extract/nearest_path.h"
#include "index/frontend/c/extract/rule_application.h"
#include "index/frontend/c/extract/wrapper_analysis.h"
#include "index/rules/format_parser.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp {
namespace {

/// Returns true if another file in the directory of `definition` defines the function too. The
/// linker chooses between them, so the text that either prints around the caller's is unknown.
bool hasCompetingDefinition(const SymbolEntry &symbol, const Definition &definition) {
  const auto files = std::span(symbol.files).first(symbol.files.size() - symbol.stubs);
  return llvm::any_of(files, [&](std::span<const Definition> file) {
    return file.front().isFunction() && file.front().file != definition.file &&
           getDirectory(file.front().file.path) == getDirectory(definition.file.path);
  });
}

/// Returns true if `call` probably calls a definition of `callee` with `parameterCount` parameters.
/// Below a macro or a variadic function, such a definition is the logger's output routine, whose
/// log prefix is not part of the message.
bool callsFixedWrapper(const ExtractionState &state, const CalleeResolution &callee,
                       const CallSyntax &call, size_t parameterCount) {
  const bool isIdentified = callee.distance <= ScopeDistance::Included ||
                            (call.symbol->files.size() == 1 &&
                             (!call.isMember || callee.distance == ScopeDistance::Directory));
  return isIdentified && call.arguments.size() <= parameterCount &&
         (call.nameToken->isAtCallSite || state.stack.isInFixedWrapper);
}

/// Returns true if `argument` has a sentence without conversions, or a wrapper's probe.
bool isPlainSentence(Tokens argument) {
  return llvm::any_of(argument, [](const Token &current) {
    return current.kind == token::string &&
           (current.text.contains(wrapperProbe) ||
            (isNaturalLanguage(current.text) && guessDialect(current.text) == Dialect::Plain));
  });
}

bool applyFunction(ExtractionState &state, const CalleeResolution &callee,
                   const Definition &definition, const CallSyntax &call,
                   const ExtractionContext &context, CodeVisitor visit) {
  const WrapperSummary *summary = getWrapperSummary(state, definition, visit);
  if (summary == nullptr || summary->rules.empty())
    return false;
  if (summary->fixedParameterCount) {
    if (!callsFixedWrapper(state, callee, call, *summary->fixedParameterCount))
      return false;
    bool hasMessage = false;
    for (const Rule &rule : summary->rules)
      hasMessage |= isPlainSentence(call.getArgument(rule.format)) &&
                    applyFormatRule(state, rule, call, context);
    return hasMessage;
  }
  if (callee.distance <= ScopeDistance::Included ||
      !hasCompetingDefinition(*call.symbol, definition))
    return applyWrapperRule(state, summary->rules.front(), call, context);
  const Rule &rule = summary->rules.front();
  const Rule withoutAffixes = {.dialect = rule.dialect,
                               .format = rule.format,
                               .values = rule.values,
                               .flow = rule.flow,
                               .level = rule.level,
                               .isLevelDefault = rule.isLevelDefault,
                               .origin = rule.origin};
  return applyWrapperRule(state, withoutAffixes, call, context);
}

} // namespace

bool applyDefinitions(ExtractionState &state, const CalleeResolution &callee,
                      const CallSyntax &call, const ExtractionContext &context, CodeVisitor visit) {
  const auto isImplementation = [&](const Definition &definition) {
    return definition.isFunction() && !state.getSymbolCache().isStub(definition);
  };
  const bool skipsStubs =
      callee.definitions.size() > 1 && llvm::any_of(callee.definitions, isImplementation);
  return llvm::any_of(callee.definitions, [&](const Definition &definition) {
    if (definition.record->kind == DefinitionKind::Event) {
      applyEventRule(state, definition, call, context);
      return true;
    }
    return (skipsStubs ? isImplementation(definition) : definition.isFunction()) &&
           applyFunction(state, callee, definition, call, context, visit);
  });
}

} // namespace tracelsp
