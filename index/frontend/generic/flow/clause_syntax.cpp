#include "index/frontend/generic/flow/clause_syntax.h"

#include <algorithm>

namespace tracelsp::generic {

Clause ClauseSyntax::readIndentedClause(TokenRange range) const {
  const uint32_t keyword = range.begin;
  uint32_t colon = keyword + 1;
  while (colon < range.end && tokens_.getKind(colon) != ':' && !tokens_[colon].startsLine)
    colon = tokens_.getNext(colon);
  colon = std::min(colon, range.end);
  const uint32_t begin = colon < range.end && tokens_.getKind(colon) == ':' ? colon + 1 : colon;
  uint32_t end = begin;
  while (end < range.end &&
         (!tokens_[end].startsLine || tokens_[end].indent > tokens_[keyword].indent))
    end = tokens_.getNext(end);
  const bool isParenthesized =
      tokens_.getKind(keyword + 1) == '(' && tokens_.getNext(keyword + 1) == colon;
  return {{keyword, colon},
          isParenthesized ? tokens_.getContents(keyword + 1) : TokenRange{keyword + 1, colon},
          {begin, end},
          end};
}

/// Skips the braces of a composite literal or a pattern, after which the header goes on.
uint32_t ClauseSyntax::findBodyBrace(TokenRange range) const {
  uint32_t brace = tokens_.find(range, '{');
  while (brace < range.end) {
    const uint32_t next = tokens_.getNext(brace);
    const char kind = tokens_.getKind(next);
    const bool continuesHeader = kind == '{' || kind == '=' || kind == '|' ||
                                 tokens_.isWord(next, "in") ||
                                 tokens_.isWord(brace - 1, "interface");
    if (next >= range.end || tokens_[next].startsLine || !continuesHeader)
      break;
    brace = tokens_.find({next, range.end}, '{');
  }
  return brace;
}

Clause ClauseSyntax::readClause(TokenRange range) const {
  if (syntax_.hasIndentedBlocks)
    return readIndentedClause(range);
  const uint32_t keyword = range.begin;
  Clause clause;
  uint32_t body = keyword + 1;
  if (syntax_.hasParenthesizedConditions) {
    body += tokens_.isWord(keyword, "for") && tokens_.isWord(body, "await") ? 1 : 0;
    if (tokens_.getKind(body) == '(' && !tokens_.isWord(keyword, "else") &&
        !tokens_.isWord(keyword, "do")) {
      clause.header = tokens_.getContents(body);
      body = tokens_.getNext(body);
    }
  } else if (!tokens_.isWord(keyword, "else")) {
    body = findBodyBrace({body, range.end});
    clause.header = {keyword + 1, body};
  }
  body = std::min(body, range.end);
  clause.source = {keyword, body};
  clause.isBare = body == range.end || tokens_.getKind(body) != '{';
  clause.body = clause.isBare ? TokenRange{body, range.end} : tokens_.getContents(body);
  clause.next = clause.isBare ? body : tokens_.getNext(body);
  return clause;
}

bool ClauseSyntax::startsStatement(uint32_t index) const {
  if (!tokens_[index].startsLine || syntax_.hasIndentedBlocks)
    return tokens_[index].startsLine;
  const char previous = tokens_.getKind(index - 1);
  const bool endsOperand = previous == token::word || previous == token::number ||
                           previous == token::string || previous == token::increment ||
                           previous == token::regex || token::isCloser(previous);
  return (syntax_.endsStatementsAtNewlines ? endsOperand : previous == '}') &&
         tokens_.getKind(index) == token::word;
}

uint32_t ClauseSyntax::findStatementEnd(TokenRange range) const {
  uint32_t index = range.begin;
  while (index < range.end && tokens_.getKind(index) != ';' &&
         (index == range.begin || !startsStatement(index)))
    index = tokens_.getNext(index);
  return std::min(index, range.end);
}

} // namespace tracelsp::generic
