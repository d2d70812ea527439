#include "index/resolve/match/alignment.h"

#include "index/model/pattern.h"
#include "index/support/string_search.h"

#include <llvm/ADT/SmallVector.h>

#include <algorithm>

namespace tracelsp::resolve {
namespace {

constexpr Bits impossibleScore = -1e6;
constexpr size_t maxTokenCount = 160;

struct Cell {
  Bits score = impossibleScore;
  uint32_t begin = 0; ///< The offset in the log line at which the alignment starts.
};

void relax(Cell &cell, const Cell &from, Bits change) {
  if (from.score + change > cell.score)
    cell = {from.score + change, from.begin};
}

} // namespace

Bits Aligner::getGapCost(const Token &token) const {
  if (token.kind == Token::AnyPlaceholder)
    return 0;
  return token.kind == Token::Letters ? costs_.wordGap : costs_.symbolGap;
}

Bits Aligner::scorePair(const Token &expected, const Token &actual) const {
  if (expected.hash == actual.hash)
    return expected.information / (expected.isUpperCase == actual.isUpperCase ? 1 : 4);
  if (expected.kind == Token::NumberPlaceholder && actual.kind == Token::Number)
    return expected.information;
  return expected.kind == Token::Letters && actual.kind == Token::Letters ? -costs_.replacement
                                                                          : impossibleScore;
}

void Aligner::tokenize(std::string_view text, size_t from, std::vector<Token> &tokens) {
  tokens.clear();
  for (size_t offset = from; offset < text.size() && tokens.size() < maxTokenCount;) {
    const char byte = text[offset];
    Token token{static_cast<unsigned char>(byte), {offset, offset + 1}, symbolInformation};
    if (startsWord(text, offset)) {
      const Word word = readWord(text, offset);
      token = {word.hash, {offset, word.end}, statistics_.getInformation(word),
               0,         Token::Letters,     isUpper(text[word.end - 1])};
    } else if (isDigit(byte)) {
      token.span.end = text.substr(offset).starts_with("0x")
                           ? skipWhile(text, offset + 2, isHexDigit)
                           : skipWhile(text, offset, isDigit);
      // The log line's numbers may be masked, so all numbers are equal.
      token.hash = '0';
      token.kind = Token::Number;
    } else if (isNumberMarker(byte)) {
      token.kind = Token::NumberPlaceholder;
    } else if (startsPlaceholder(byte)) {
      if (byte == marker::choiceOpen)
        token.span.end = std::min(text.find(marker::choiceClose, offset), text.size() - 1) + 1;
      token.kind = Token::AnyPlaceholder;
    } else if (static_cast<unsigned char>(byte) > ' ') {
      token.span.end = skipWhile(text, offset, [&](char next) { return next == byte; });
    } else {
      offset += byte == '\x1b' ? getEscapeSequenceSize(text.substr(offset)) : 1;
      continue;
    }
    tokens.push_back(token);
    offset = token.span.end;
  }
}

void Aligner::setText(std::string_view text, size_t from, BoundaryCost getStartCost) {
  text_ = text;
  quoteEnds_ = {findAfterLast(text, '\''), findAfterLast(text, '"')};
  tokenize(text.substr(0, from + maxTextBytes), from, textTokens_);
  const Token *previous = nullptr;
  for (Token &token : textTokens_) {
    const bool mayStart = previous == nullptr || previous->span.end < token.span.begin ||
                          (previous->kind == Token::Punctuation && token.kind != Token::Number);
    token.startCost = mayStart ? getStartCost(token.span.begin) : -impossibleScore;
    previous = &token;
  }
}

// Dynamic programming, one row for each pattern token: `cells[column]` is the best alignment of the
// pattern tokens so far that ends before the log line's token `column`.
std::optional<Alignment> Aligner::align(std::string_view patternLine, Bits minScore,
                                        BoundaryCost getEndCost) {
  const std::span<const Token> actual = textTokens_;
  if (actual.empty())
    return std::nullopt;
  tokenize(patternLine, 0, patternTokens_);
  llvm::SmallVector<Cell, 64> cells(actual.size() + 1);
  for (size_t column = 0; column < actual.size(); ++column)
    cells[column] = {-actual[column].startCost, actual[column].span.begin};
  const Token &last = actual.back();
  const bool includesLineEnd = skipWhile(text_, last.span.end, isSpace) == text_.size();

  Cell truncated;
  for (const Token &token : patternTokens_) {
    if (includesLineEnd) {
      relax(truncated, cells.back(), -costs_.truncation);
      // The line may end inside a word.
      if (token.kind == Token::Letters &&
          token.span.in(patternLine).starts_with(last.span.in(text_)))
        relax(truncated, cells[actual.size() - 1],
              std::min<Bits>(token.information, 2 * last.span.size()) - costs_.truncation);
    }
    // The last value may have any length, and a quoted value may continue on the next line.
    const char before = token.span.begin > 0 ? patternLine[token.span.begin - 1] : ' ';
    const bool isLast = &token == &patternTokens_.back();
    if (token.kind == Token::AnyPlaceholder && (isLast || isOneOf(before, "'\"")))
      for (size_t column = 1; column < cells.size(); ++column)
        if (isLast || actual[column - 1].span.end >= quoteEnds_[before == '"'])
          relax(truncated, cells[column], -costs_.truncation);

    Cell diagonal = cells[0];
    cells[0].score -= getGapCost(token);
    for (size_t column = 1; column < cells.size(); ++column) {
      const Token &other = actual[column - 1];
      Cell best{cells[column].score - getGapCost(token), cells[column].begin};
      const bool isInValue = token.kind == Token::AnyPlaceholder ||
                             (token.kind == Token::NumberPlaceholder && column > 1 &&
                              actual[column - 2].span.end == other.span.begin);
      const Bits valueCost = other.kind == Token::Letters ? costs_.wordInValue : 0;
      relax(best, cells[column - 1], isInValue ? -valueCost : -getGapCost(other));
      relax(best, diagonal, scorePair(token, other));
      diagonal = cells[column];
      cells[column] = best;
    }
  }

  Alignment result{std::max(truncated.score, minScore), {truncated.begin, last.span.end}};
  for (size_t column = 1; column < cells.size(); ++column) {
    if (cells[column].score <= result.score)
      continue;
    const uint32_t end = actual[column - 1].span.end;
    const Bits score = cells[column].score - getEndCost(end);
    if (score > result.score && cells[column].begin < end)
      result = {score, {cells[column].begin, end}};
  }
  return result.score > minScore ? std::optional(result) : std::nullopt;
}

} // namespace tracelsp::resolve
