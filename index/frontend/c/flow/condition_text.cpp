#include "index/frontend/c/flow/condition_text.h"

#include "index/frontend/c/flow/conditional_tokens.h"

namespace tracelsp {
namespace {

/// Returns true if `tokens` have no top-level operator that binds less tightly than `!`.
bool isPostfixExpression(Tokens tokens) {
  bool followsWord = false;
  for (size_t index = 0; index < tokens.size(); index = skipToken(tokens, index)) {
    const Token &current = tokens[index];
    const bool isWord = current.kind == token::word || current.kind == token::number;
    if (isWord ? followsWord
               : current.bracketSpan == 0 && current.kind != '.' && current.kind != token::arrow &&
                     current.kind != token::scope)
      return false;
    followsWord = isWord;
  }
  return !tokens.empty();
}

} // namespace

std::string spellTokens(Tokens tokens) {
  std::string text;
  appendSpelling(tokens, text);
  return text;
}

std::string spellOperand(Tokens condition) {
  return isPostfixExpression(condition) ? spellTokens(condition)
                                        : '(' + spellTokens(condition) + ')';
}

std::string spellNegation(Tokens condition) {
  if (getKindAt(condition, 0) == '!' && isPostfixExpression(condition.subspan(1)))
    return spellTokens(stripParentheses(condition.subspan(1)));
  return '!' + spellOperand(condition);
}

bool isPureExpression(Tokens expression) {
  for (size_t index = 0; index < expression.size(); ++index) {
    const char kind = expression[index].kind;
    const char next = getKindAt(expression, index + 1);
    const bool isCallee = (kind == token::word && !expression[index].is("sizeof")) || kind == ')' ||
                          kind == ']' ||
                          (kind == '>' && next == '(' && index + 1 < expression.size() &&
                           !expression[index + 1].hasLeadingSpace);
    if (kind == '=' || kind == '{' || kind == ';' || (isCallee && next == '(') ||
        ((kind == '+' || kind == '-') && next == kind))
      return false;
  }
  return !expression.empty();
}

std::string spellDirectiveCondition(std::string_view directive, bool isNegated) {
  const auto [keyword, operands] = splitDirective(directive);
  if (keyword.ends_with("def"))
    return (keyword.ends_with("ndef") != isNegated ? "!defined(" : "defined(") +
           spellTokens(operands) + ')';
  return isNegated ? spellNegation(operands) : spellTokens(operands);
}

} // namespace tracelsp
