#include "index/frontend/generic/scan/operand_syntax.h"

#include <utility>

namespace tracelsp::generic {
namespace {

/// Bounds each backward search, so that the cost of a file is linear.
constexpr unsigned maxBackwardStepCount = 64;
/// The rest of a longer chain of calls and members is another operand.
constexpr unsigned maxPostfixCount = 128;

} // namespace

bool OperandSyntax::isName(uint32_t index) const {
  return tokens_.getKind(index) == token::word &&
         (isMemberAccess(index - 1) || !syntax_.isKeyword(tokens_.getText(index)));
}

bool OperandSyntax::isSumOperator(uint32_t index) const {
  return tokens_.getKind(index) == '+' ||
         (tokens_.getKind(index) == '%' && syntax_.expressions.hasPercentOperator);
}

bool OperandSyntax::isMacroBang(uint32_t index) const {
  return syntax_.expressions.hasMacros && tokens_.getKind(index) == '!' &&
         tokens_.getKind(index - 1) == token::word &&
         tokens_[index - 1].end == tokens_[index].begin &&
         token::isOpener(tokens_.getKind(index + 1));
}

bool OperandSyntax::isAdjacentString(uint32_t index) const {
  return syntax_.expressions.joinsAdjacentStrings && token::startsString(tokens_.getKind(index)) &&
         token::startsString(tokens_.getKind(tokens_.getPrevious(index))) &&
         (!tokens_[index].startsLine || tokens_.getParent(index) != noToken);
}

bool OperandSyntax::endsOperand(uint32_t index) const {
  const char kind = tokens_.getKind(index);
  return kind == token::string || kind == token::number || kind == ')' || kind == ']' ||
         kind == token::templateClose || isName(index);
}

uint32_t OperandSyntax::skipPrefixes(uint32_t index) const {
  while (tokens_.getKind(index) == '&' || tokens_.isWord(index, "await") ||
         (tokens_.isWord(index, "new") && tokens_.getKind(index + 1) == token::word))
    ++index;
  return index;
}

uint32_t OperandSyntax::skipPrimary(uint32_t index) const {
  const char kind = tokens_.getKind(index);
  if (token::startsString(kind)) {
    do
      index = tokens_.getNext(index);
    while (isAdjacentString(index));
    return index;
  }
  return kind == token::number || kind == '(' || kind == '[' || isName(index)
             ? tokens_.getNext(index)
             : index;
}

uint32_t OperandSyntax::skipPostfix(uint32_t index) const {
  switch (tokens_.getKind(index)) {
  case '.':
  case token::scope:
    if (const char next = tokens_.getKind(index + 1); next == token::word || next == token::number)
      return index + 2;
    return tokens_.getKind(index + 1) == '('                  ? index + 1
           : tokens_.skipTypeArguments(index + 1) > index + 1 ? tokens_.skipTypeArguments(index + 1)
                                                              : index;
  case '(':
  case '[':
    return tokens_[index].startsLine && syntax_.flow.endsStatementsAtNewlines &&
                   tokens_.getKind(tokens_.getParent(index)) != '('
               ? index
               : tokens_.getNext(index);
  case '<': // `new List<>(...)`
    return tokens_.isWord(index - 2, "new") ? tokens_.skipTypeArguments(index) : index;
  case '!':
    return isMacroBang(index)                  ? tokens_.getNext(index + 1)
           : tokens_.getKind(index + 1) == '.' ? index + 1
                                               : index;
  case '?':
    return syntax_.expressions.hasMacros ? index + 1 : index;
  default:
    return index;
  }
}

uint32_t OperandSyntax::skipOperand(uint32_t index) const {
  const uint32_t primary = skipPrefixes(index);
  uint32_t end = skipPrimary(primary);
  if (end == primary)
    return index;
  for (unsigned count = 0; count < maxPostfixCount; ++count)
    if (const uint32_t previous = std::exchange(end, skipPostfix(end)); end == previous)
      break;
  return end;
}

uint32_t OperandSyntax::skipProduct(uint32_t index) const {
  uint32_t end = index;
  for (uint32_t begin = index, count = 0; count < maxPostfixCount; begin = end + 1, ++count) {
    const char kind = tokens_.getKind(begin);
    if (kind == '-' || kind == '!' || kind == token::increment ||
        (kind == '(' && syntax_.expressions.hasTypeBeforeName && isName(tokens_.getNext(begin))))
      begin = tokens_.getNext(begin);
    const uint32_t next = skipOperand(begin);
    if (next == begin)
      break;
    end = next + (tokens_.getKind(next) == token::increment && !tokens_[next].startsLine ? 1 : 0);
    if (!std::string_view("*/%").contains(tokens_.getKind(end)) || isSumOperator(end) ||
        tokens_[end].startsLine)
      break;
  }
  return end;
}

uint32_t OperandSyntax::skipSum(uint32_t index) const {
  uint32_t end = skipProduct(index);
  while (end != index && isSumOperator(end)) {
    const uint32_t next = skipProduct(end + 1);
    if (next == end + 1)
      break;
    end = next;
  }
  return end;
}

uint32_t OperandSyntax::findOperandStart(uint32_t index) const {
  for (unsigned step = 0; step < maxBackwardStepCount; ++step) {
    const char kind = tokens_.getKind(index);
    if (isMacroBang(index - 1))
      index -= 2;
    else if (isMemberAccess(index - 1) && endsOperand(index - 2))
      index = tokens_.getPrevious(index - 1);
    else if (isMemberAccess(index - 1) && tokens_.getKind(index - 2) == '!' &&
             endsOperand(index - 3))
      index = tokens_.getPrevious(index - 2);
    else if (isAdjacentString(index) || ((kind == '(' || kind == '[') && endsOperand(index - 1) &&
                                         skipPostfix(index) != index))
      index = tokens_.getPrevious(index);
    else
      break;
  }
  return tokens_.isWord(index - 1, "new") && tokens_.getKind(index) == token::word ? index - 1
                                                                                   : index;
}

uint32_t OperandSyntax::findSumStart(uint32_t index) const {
  index = findOperandStart(index);
  for (unsigned step = 0;
       step < maxBackwardStepCount && isSumOperator(index - 1) && endsOperand(index - 2); ++step)
    index = findOperandStart(tokens_.getPrevious(index - 1));
  return index;
}

uint32_t OperandSyntax::findCallee(uint32_t open) const {
  if (isMacroBang(open - 1))
    return open - 2;
  return tokens_.getKind(open) == '(' && isName(open - 1) && skipPostfix(open) != open ? open - 1
                                                                                       : noToken;
}

std::string_view OperandSyntax::getCalleeName(uint32_t callee) const {
  return isMacroBang(callee + 1) ? tokens_.getText({callee, callee + 2}) : tokens_.getText(callee);
}

} // namespace tracelsp::generic
