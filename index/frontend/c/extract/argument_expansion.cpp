#include "index/frontend/c/extract/argument_expansion.h"

#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp {
namespace {

bool isNameOrCall(Tokens argument) {
  return getKindAt(argument, 0) == token::word &&
         (argument.size() == 1 ||
          (getKindAt(argument, 1) == '(' && skipToken(argument, 1) == argument.size()));
}

/// Expands `argument` by one step if it is exactly one use of a visible macro.
std::optional<Tokens> expandArgument(ExtractionState &state, Tokens argument) {
  if (!isNameOrCall(argument))
    return std::nullopt;
  const LookupResult lookup = state.findDefinitions(state.getSymbol(argument[0].text));
  const bool isCall = argument.size() > 1;
  for (const Definition &definition : lookup.definitions)
    if (definition.record->kind ==
        (isCall ? DefinitionKind::FunctionMacro : DefinitionKind::ObjectMacro))
      return expandMacro(state, definition, isCall ? getBracketContents(argument, 1) : Tokens());
  return std::nullopt;
}

} // namespace

ValueCount countValues(ExtractionState &state, Tokens argument) {
  const RecursionGuard recursion(state.budget);
  const std::optional<Tokens> expansion =
      recursion.isTooDeep() ? std::nullopt : expandArgument(state, argument);
  if (!expansion || expansion->empty())
    return {.isExact = !isNameOrCall(argument) || !isUpperCaseName(argument[0].text)};
  ArgumentList values;
  splitAtCommas(*expansion, values);
  ValueCount count = {.minimum = 0};
  for (const Tokens value : values)
    count.minimum += countValues(state, value).minimum;
  return count;
}

ArgumentList spreadValues(ExtractionState &state, std::span<const Tokens> values,
                          size_t expectedCount) {
  ArgumentList spread;
  llvm::SmallVector<size_t, 4> unknown;
  for (const Tokens value : values) {
    const ValueCount count = countValues(state, value);
    if (!count.isExact)
      unknown.push_back(spread.size());
    spread.append(std::min(count.minimum, expectedCount), value);
  }
  if (spread.size() >= expectedCount || unknown.empty())
    return spread;

  // If a call can supply the missing values, an upper-case name without arguments is a constant.
  const auto isBare = [&](size_t index) { return spread[index].size() == 1; };
  if (!llvm::all_of(unknown, isBare))
    llvm::erase_if(unknown, isBare);
  const size_t missing = expectedCount - spread.size();
  const auto hasSameName = [&](size_t index) {
    return spread[index][0].text == spread[unknown.front()][0].text;
  };
  if (llvm::all_of(unknown, hasSameName) && missing % unknown.size() == 0) {
    for (const size_t index : llvm::reverse(unknown))
      spread.insert(spread.begin() + index, missing / unknown.size(), Tokens(spread[index]));
    return spread;
  }
  std::fill(spread.begin() + unknown.front() + 1, spread.begin() + unknown.back(), Tokens());
  spread.insert(spread.begin() + unknown.back(), missing, Tokens());
  return spread;
}

Tokens expandPastedArguments(ExtractionState &state, const ParsedMacro &macro, Tokens list) {
  const RecursionGuard recursion(state.budget);
  ArgumentList arguments;
  splitAtCommas(list, arguments);
  for (size_t index = 0; index < arguments.size() && !recursion.isTooDeep(); ++index) {
    const Tokens argument = arguments[index];
    if (!macro.pastesParameter(index) || argument.size() < 2)
      continue;
    // The work budget terminates a macro that expands to itself.
    std::optional<Tokens> value = argument;
    while (value && value->size() > 1)
      value = expandArgument(state, *value);
    std::vector<Token> *tokens = value && !value->empty() ? state.allocateExpansion() : nullptr;
    if (tokens == nullptr)
      continue;
    state.budget.charge(list.size());
    tokens->assign(list.data(), argument.data());
    tokens->push_back(value->front());
    tokens->insert(tokens->end(), argument.data() + argument.size(), list.data() + list.size());
    matchBrackets(*tokens);
    return expandPastedArguments(state, macro, *tokens);
  }
  return list;
}

Tokens expandListArguments(ExtractionState &state, Tokens list, CalleeKind callee) {
  for (size_t start = 0; start < list.size();) {
    const size_t end = findTopLevel(list, ',', start);
    const Tokens argument = sliceTokens(list, start, end);
    if (hasString(argument))
      break;
    start = end + 1;
    if (argument.size() != 1 || (callee == CalleeKind::Macro && !argument[0].isAtCallSite) ||
        argument[0].kind != token::word || !isUpperCaseName(argument[0].text))
      continue;
    const std::optional<Tokens> expansion = expandArgument(state, argument);
    std::vector<Token> *tokens = expansion && findTopLevel(*expansion, ',') < expansion->size()
                                     ? state.allocateExpansion()
                                     : nullptr;
    if (tokens == nullptr)
      continue;
    state.budget.charge(list.size());
    tokens->assign_range(list.first(end - 1));
    tokens->append_range(*expansion);
    tokens->append_range(list.subspan(end));
    matchBrackets(*tokens);
    list = *tokens;
    start += expansion->size() - 1;
  }
  return list;
}

} // namespace tracelsp
