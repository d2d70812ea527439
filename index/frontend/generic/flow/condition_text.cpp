#include "index/frontend/generic/flow/condition_text.h"

#include "index/frontend/generic/scan/operand_syntax.h"

#include <algorithm>

namespace tracelsp::generic {

std::string spellTokenRange(const TokenList &tokens, TokenRange range) {
  std::string text;
  for (uint32_t index = range.begin; index < range.end; ++index) {
    const Token &current = tokens[index];
    const bool isJoined = current.startsLine && (current.kind == '.' || current.kind == ')' ||
                                                 tokens.getKind(index - 1) == '(');
    if (index > range.begin && tokens[index - 1].end < current.begin && !isJoined)
      text += ' ';
    text += tokens.getText(index);
  }
  std::ranges::replace_if(text, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
  return text;
}

std::string spellNegatedCondition(const TokenList &tokens, const LanguageSyntax &syntax,
                                  TokenRange range) {
  const OperandSyntax operands(tokens, syntax);
  const std::string_view negation = syntax.flow.negation;
  if (tokens.getText(range.begin) == negation.substr(0, negation.find(' ')) &&
      operands.skipOperand(range.begin + 1) == range.end) {
    const uint32_t operand = range.begin + 1;
    const bool isParenthesized =
        tokens.getKind(operand) == '(' && tokens.getNext(operand) == range.end;
    return spellTokenRange(tokens, isParenthesized ? tokens.getContents(operand)
                                                   : TokenRange{operand, range.end});
  }
  const std::string text = spellTokenRange(tokens, range);
  return std::string(negation).append(
      operands.skipOperand(range.begin) == range.end ? text : '(' + text + ')');
}

} // namespace tracelsp::generic
