#include "index/resolve/rank/match_features.h"

#include <algorithm>
#include <cmath>

namespace tracelsp::resolve {
namespace {

using enum Weight;

void addStartFeatures(Boundary boundary, const Weights &weights, Score &score) {
  score.add(weights, StartDelimiter, boundary.kind == Boundary::Delimiter);
  score.add(weights, StartToken, boundary.kind == Boundary::Token);
  score.add(weights, StartSentence, boundary.kind == Boundary::Sentence);
  score.add(weights, WordsBefore, boundary.wordPairCount);
}

void addEndFeatures(Boundary boundary, const Weights &weights, Score &score) {
  score.add(weights, EndDelimiter, boundary.kind == Boundary::Delimiter);
  score.add(weights, EndToken, boundary.kind == Boundary::Token);
  score.add(weights, EndSentence, boundary.kind == Boundary::Sentence);
  score.add(weights, WordsAfter, boundary.wordPairCount);
}

/// A log prefix may add one space to the indentation, and pasting removes it.
void addIndentationFeatures(const DecodedText &decoded, const Weights &weights, LineMatch &match) {
  if (isMarker(match.line.getText().front()) || match.core.begin < decoded.contentBegin)
    return;
  const size_t begin = std::max<size_t>(skipBackWhile(decoded.text, match.core.begin, isSpace),
                                        decoded.contentBegin);
  const bool hasPrefix = begin > decoded.contentBegin;
  const size_t actual = match.core.begin - begin;
  const size_t expected = match.line.getIndent().size();
  if (actual == expected + hasPrefix)
    match.score.add(weights, Indentation, std::min<Bits>(expected, 2 + std::log2(expected + 1.0F)));
  else if (actual < expected || !hasPrefix)
    match.score.add(weights, IndentationMismatch);
}

/// Returns true if `span` is a whole quoted, parenthesised or colon-separated field of `text`.
bool isDelimited(std::string_view text, TextSpan span) {
  const size_t before = skipBackWhile(text, span.begin, isSpace);
  const size_t after = skipWhile(text, span.end, isSpace);
  return (before == 0 || isOneOf(text[before - 1], "`'\"(:") || !isAscii(text[before - 1])) &&
         (after == text.size() || isOneOf(text[after], "'\").,(") || !isAscii(text[after]));
}

void addTextFeatures(const DecodedText &decoded, const Weights &weights, TermStatistics &statistics,
                     LineMatch &match) {
  constexpr uint32_t maxSpacingChangeCount = 3;
  match.score.add(weights, LiteralText, match.information);
  for (const TextSpan choice : match.choices) {
    const Bits information = statistics.getInformation(choice.in(decoded.text));
    match.score.add(weights, ChosenText, information);
    match.information += information;
    match.wordCount += countWords(choice.in(decoded.text));
  }
  // Bracketed text after a leading value is a tag, however many words it has.
  if (const std::string_view literal = trimSpace(match.core.in(decoded.text));
      match.hidesStart() && match.values.size() == 1 && literal.starts_with('[') &&
      literal.ends_with(']'))
    match.wordCount = std::min(match.wordCount, 1U);
  if (match.core.begin < decoded.contentBegin) {
    const Bits afterPrefix = statistics.getInformation(
        TextSpan(decoded.contentBegin, std::max(decoded.contentBegin, match.core.end))
            .in(decoded.text));
    const Bits inPrefix = statistics.getInformation(
        TextSpan(match.core.begin, decoded.contentBegin).in(decoded.text));
    const Bits discount =
        std::max(std::min(inPrefix, match.information / 2), match.information - afterPrefix);
    match.score.add(weights, PrefixText, discount);
    match.information -= discount;
  }
  match.score.add(weights, SpacingChange,
                  std::min(match.spacingChangeCount, maxSpacingChangeCount));
  match.score.add(weights, EmptyValue, std::ranges::count(match.values, 0, &TextSpan::size));
}

} // namespace

uint32_t countWords(std::string_view text) {
  uint32_t count = 0;
  forEachWord(text, [&](const Word &word) { count += word.end - word.begin >= 2; });
  return count;
}

bool mayBeRelay(const LineMatch &match) {
  return match.getBestStatement().isInLogger || (match.wordCount < 3 && match.hidesStart());
}

Bits getStartCost(Boundary boundary, const Weights &weights) {
  Score score;
  addStartFeatures(boundary, weights, score);
  return -score.total;
}

Bits getEndCost(Boundary boundary, const Weights &weights) {
  Score score;
  addEndFeatures(boundary, weights, score);
  return -score.total;
}

void addMatchFeatures(const DecodedText &decoded, const Weights &weights,
                      TermStatistics &statistics, LineMatch &match) {
  Score &score = match.score;
  addTextFeatures(decoded, weights, statistics, match);
  addIndentationFeatures(decoded, weights, match);

  // The text around an assertion's condition comes from the assertion's handler.
  if (match.getBestStatement().isAssertion && isDelimited(decoded.text, match.core))
    return;

  const Boundary start = classifyStart(decoded, match.core.begin);
  unsigned valueWordPairCount = 0;
  if (match.line.startsWithAny()) {
    score.add(weights, StartPlaceholder, start.kind != Boundary::LineEdge);
    valueWordPairCount = start.wordPairCount;
  } else {
    match.start = start;
    match.startCost = getStartCost(start, weights);
    addStartFeatures(start, weights, score);
  }
  if (match.line.endsWithAny()) {
    score.add(weights, EndPlaceholder);
  } else {
    match.end = classifyEnd(decoded.text, match.core.end);
    match.endCost = getEndCost(match.end, weights);
    addEndFeatures(match.end, weights, score);
  }
  if (match.core.begin > decoded.contentBegin && match.core.end < decoded.text.size()) {
    const char before = decoded.text[match.core.begin - 1];
    score.add(weights, Quoted, isOneOf(before, "'\"") && decoded.text[match.core.end] == before);
  }
  score.add(weights, NoOpenPlaceholder,
            match.values.empty() && match.start.kind != Boundary::Sentence &&
                match.end.kind == Boundary::LineEdge);

  for (const TextSpan value : std::span(match.values).subspan(match.line.startsWithAny()))
    valueWordPairCount += countWordPairs(value.in(decoded.text));
  const Weight feature = mayBeRelay(match) ? WordsInRelayValue : WordsInValue;
  score.add(weights, feature, valueWordPairCount);
  match.valueWordPairCount = valueWordPairCount;
  match.valueCost = -weights[feature] * valueWordPairCount;
}

} // namespace tracelsp::resolve
