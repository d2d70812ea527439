#include "index/frontend/generic/scan/root_usage.h"

#include "index/frontend/generic/scan/operand_syntax.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp::generic {
namespace {

constexpr unsigned maxTypeTokenCount = 12;
/// These bound the searches, so that the cost of a file is linear.
constexpr unsigned maxHeaderTokenCount = 32;
constexpr unsigned maxBlockTokenCount = 1024;

/// Returns the first token of the statement that has `index` outside its groups. A header such as
/// `if x:` or `if (x)` on the same line is part of it.
uint32_t findStatementStart(const TokenList &tokens, uint32_t index) {
  for (unsigned count = 0; count < maxHeaderTokenCount && !tokens[index].startsLine &&
                           tokens.getKind(index - 1) != ';' && tokens.getKind(index - 1) != '}' &&
                           index - 1 != tokens.getParent(index);
       ++count)
    index = tokens.getPrevious(index);
  return index;
}

bool isClauseKeyword(std::string_view word) {
  return llvm::is_contained(
      {"if", "elif", "else", "for", "while", "with", "try", "except", "finally", "case", "default"},
      word);
}

uint32_t findAssignmentTarget(const TokenList &tokens, const LanguageSyntax &syntax,
                              uint32_t assignment) {
  const OperandSyntax operands(tokens, syntax);
  // A type may come between the name and the `=`: `name: &str =` or `var name string =`.
  uint32_t index = assignment;
  for (unsigned count = 0; count < maxTypeTokenCount && !tokens[index].startsLine &&
                           !syntax.expressions.hasTypeBeforeName;
       ++count) {
    index = tokens.getPrevious(index);
    const char kind = tokens.getKind(index);
    if (kind == ':' && operands.isName(index - 1) &&
        !isClauseKeyword(tokens.getText(findStatementStart(tokens, index))))
      return index - 1;
    if (kind == ';' || kind == ',' || kind == '{' || index == tokens.getParent(assignment))
      break;
  }
  if (tokens.isWord(assignment - 1, "string") && operands.isName(assignment - 2))
    return assignment - 2;
  return operands.isName(assignment - 1) ? assignment - 1 : noToken;
}

} // namespace

uint32_t findGuardedBlock(const TokenList &tokens, TokenRange operand) {
  const char before = tokens.getKind(operand.begin - 1);
  const char after = tokens.getKind(operand.end);
  const uint32_t keyword = findStatementStart(tokens, operand.begin);
  const bool isDeclared = before == '=' && after == ';' &&
                          tokens.isWord(operand.end + 1, tokens.getText(operand.begin - 2));
  const bool isTested = (before == token::logicalAnd || keyword + 1 == operand.begin) &&
                        (after == token::logicalAnd || after == '{');
  if (!tokens.isWord(keyword, "if") || !(isDeclared || isTested))
    return noToken;
  const TokenRange header = {keyword, operand.end + maxHeaderTokenCount};
  const uint32_t block = tokens.find(header, '{');
  return block != header.end && tokens.find({keyword, block}, token::logicalOr) == block ? block
                                                                                         : noToken;
}

void classifyUsage(const TokenList &tokens, const LanguageSyntax &syntax, FoundRoot &root) {
  const uint32_t before = root.range.begin - 1;
  const char kind = tokens.getKind(before);
  const Token &after = tokens[root.range.end];
  if (kind == token::comparison || after.kind == token::comparison ||
      tokens.isWord(before, "case")) {
    root.usage = RootUsage::Compared;
  } else if (tokens.isWord(before, syntax.expressions.throwKeyword)) {
    root.usage = RootUsage::Thrown;
  } else if (isAppendCall(tokens, syntax, root.range.begin + 2) &&
             tokens.getNext(root.range.begin + 3) == root.range.end) {
    root.usage = RootUsage::Appended;
    root.target = root.range.begin;
  } else if ((kind == '=' || kind == token::appendAssign) &&
             tokens.getKind(tokens.getParent(before)) != '[' &&
             (after.startsLine || after.kind == ';' || after.kind == ',' || after.kind == '}')) {
    // A keyword argument or a default value is no variable.
    if (tokens.getKind(tokens.getParent(before)) != '(' || !syntax.expressions.hasKeywordArguments)
      root.target = findAssignmentTarget(tokens, syntax, before);
    if (root.target != noToken)
      root.usage = kind == token::appendAssign ? RootUsage::Appended
                   : OperandSyntax(tokens, syntax).isMemberAccess(root.target - 1)
                       ? RootUsage::AssignedToMember
                       : RootUsage::Assigned;
  }
}

uint32_t findBlockEnd(const TokenList &tokens, const FoundRoot &root) {
  if (isClauseKeyword(tokens.getText(findStatementStart(tokens, root.target))) ||
      tokens.getKind(root.target - 1) == token::arrow)
    return root.range.end;
  const uint16_t indent = tokens[root.target].indent;
  uint32_t index = root.range.end;
  for (unsigned count = 0; index < tokens.size(); ++count, index = tokens.getNext(index)) {
    if (token::isCloser(tokens.getKind(index)) ||
        (tokens[index].startsLine && tokens[index].indent < indent))
      return index;
    if (count == maxBlockTokenCount)
      break;
  }
  return tokens.size();
}

uint32_t findJoinToken(const TokenList &tokens, const FoundRoot &root, uint32_t blockEnd) {
  if (blockEnd >= tokens.size())
    return blockEnd;
  for (uint32_t index = root.range.end; index < blockEnd; index = tokens.getNext(index))
    if (tokens[index].startsLine && tokens[index].indent == tokens[root.target].indent &&
        tokens.isWord(index, "return"))
      return tokens.size();

  const auto isElse = [&](uint32_t index) {
    return tokens.isWord(index, "else") || tokens.isWord(index, "elif");
  };
  const uint32_t keyword = token::isCloser(tokens.getKind(blockEnd)) ? blockEnd + 1 : blockEnd;
  if (!isElse(keyword))
    return blockEnd;
  uint32_t index = keyword;
  for (unsigned count = 0; index < tokens.size() && count < maxBlockTokenCount; ++count) {
    const Token &current = tokens[index];
    const bool continuesChain =
        current.indent == tokens[keyword].indent && (isElse(index) || current.kind == '{');
    if (token::isCloser(current.kind) ||
        (current.startsLine && current.indent <= tokens[keyword].indent && !continuesChain))
      break;
    index = tokens.getNext(index);
  }
  return index;
}

} // namespace tracelsp::generic
