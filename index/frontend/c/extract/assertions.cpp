#include "index/frontend/c/extract/assertions.h"

#include "index/frontend/c/extract/call_syntax.h"
#include "index/model/indexed_file.h"
#include "index/support/string_search.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace tracelsp {
namespace {

constexpr size_t maxAssertionTokens = 256;

/// Returns the operator that a macro such as `CHECK_EQ` prints between its operands, if any.
std::string_view getComparisonOperator(std::string_view callee) {
  return llvm::StringSwitch<std::string_view>(getLastComponent(callee, '_'))
      .Case("EQ", " == ")
      .Case("NE", " != ")
      .Case("LT", " < ")
      .Case("LE", " <= ")
      .Case("GT", " > ")
      .Case("GE", " >= ")
      .Default({});
}

/// Appends `tokens` as the `#` operator spells them.
void appendStringified(Tokens tokens, std::string &pattern) {
  for (const Token &current : tokens) {
    if (current.hasLeadingSpace && &current != tokens.data())
      pattern += ' ';
    for (const char byte : current.text)
      pattern += isSpaceByte(byte) ? ' ' : byte;
  }
}

/// A lower-case name such as `reset_assert` is an assertion only if it is a macro. In a test,
/// `ASSERT_EQ` and its variants belong to a test framework, which prints the location itself.
bool isNamedAssertion(const ExtractionState &state, const SymbolEntry &symbol) {
  if (!symbol.hint.isAssertion || symbol.findRule(RuleKind::Call) != nullptr)
    return false;
  if (isUpperCaseName(symbol.text))
    return !symbol.text.starts_with("ASSERT_") || !isTestPath(state.scope->getFile().path);
  return llvm::any_of(state.findDefinitions(symbol).definitions, std::mem_fn(&Definition::isMacro));
}

} // namespace

void addAssertion(ExtractionState &state, Tokens expression, const ExtractionContext &context) {
  if (getKindAt(expression, 0) != token::word || getKindAt(expression, 1) != '(' ||
      !expression[0].isAtCallSite || state.enclosingMacro != nullptr || state.functionName.empty())
    return;
  const SymbolEntry &symbol = state.getSymbol(expression[0].text);
  const Rule *rule = symbol.findRule(RuleKind::Assertion);
  if (rule == nullptr && !isNamedAssertion(state, symbol))
    return;
  const CallSyntax call(state.getSymbolCache(), expression, 0);
  const Tokens condition =
      call.getArgument(rule != nullptr && rule->format != noArgument ? rule->format : 0);
  if (condition.empty() || call.argumentTokens.size() > maxAssertionTokens ||
      (condition.size() == 1 && condition[0].kind != token::word))
    return;
  PendingMessage &message = state.messages.add(
      {.span = getSourceSpan(call.tokens, *call.nameToken, context),
       .callee = symbol.text,
       .origin = rule != nullptr ? rule->origin : RuleOrigin{OriginKind::CalleeName},
       .level = {Level::Fatal},
       .flow = LineFlow::Record,
       .role = MessageRole::Assertion,
       .callId = state.messages.createCallId()});
  appendStringified(condition, message.text.pattern);
  if (const std::string_view comparison = getComparisonOperator(symbol.text);
      !comparison.empty() && call.arguments.size() > 1) {
    message.text.pattern += comparison;
    appendStringified(call.arguments[1], message.text.pattern);
  }
}

} // namespace tracelsp
