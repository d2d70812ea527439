#include "index/resolve/rank/line_analyzer.h"

#include "index/resolve/decode/escapes.h"
#include "index/resolve/decode/log_prefix.h"
#include "index/resolve/match/pattern_matcher.h"
#include "index/resolve/resolver.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>

#include <algorithm>

namespace tracelsp::resolve {
namespace {

/// The number of following lines that one message may be split or wrapped over.
constexpr size_t maxJoinedLineCount = 16;
constexpr size_t maxJoinedBytes = size_t{1} << 19;

Bits getBestScore(const LinePart &part, const Weights &weights) {
  const std::vector<Candidate> &candidates = part.analysis->candidates;
  return candidates.empty() || candidates.front().score.getMargin(weights) < 0
             ? 0
             : candidates.front().score.total;
}

const LineMatch &getBestMatch(const LinePart &part) {
  return part.analysis->getMatch(part.analysis->candidates.front());
}

/// Returns the payloads of the CRI records that complete the partial record `lines.front()`.
llvm::SmallVector<std::string_view>
findRemainingFragments(std::span<const std::string_view> lines) {
  llvm::SmallVector<std::string_view> fragments;
  size_t byteCount = lines.front().size();
  if (findContainerPayload(lines.front(), 'P'))
    for (const std::string_view line :
         lines.subspan(1).first(std::min(lines.size() - 1, maxJoinedLineCount))) {
      const std::optional<size_t> partial = findContainerPayload(line, 'P');
      const std::optional<size_t> payload = partial ? partial : findContainerPayload(line, 'F');
      // Each later fragment is analyzed too, so the joined size must be small.
      if (!payload ||
          getTokenAfter(line, line.find(' ')) !=
              getTokenAfter(lines.front(), lines.front().find(' ')) ||
          (byteCount += line.size()) > maxJoinedBytes)
        break;
      fragments.push_back(line.substr(*payload));
      if (!partial)
        break;
    }
  return fragments;
}

} // namespace

/// Analyzes each part of `text` into `parts`, and returns the sum of their best scores.
Bits LineAnalyzer::analyzeDecoding(const DecodedText &text, Parts &parts) {
  const auto texts = splitAtLineBreaks(text);
  parts.resize(texts.size());
  Bits total = 0;
  for (size_t index = 0; index < texts.size(); ++index) {
    parts[index].decoded = texts[index];
    textAnalyzer_.analyzePart(parts[index]);
    total += getBestScore(parts[index], weights_);
  }
  return total;
}

void LineAnalyzer::chooseDecoding(const DecodedText &line, LineAnalysis &analysis) {
  const auto decodings = decodeLine(line, analysis.arena);
  analysis.decodingKind = decodings.front().kind;
  Bits bestScore = analyzeDecoding(decodings.front().text, analysis.parts);
  for (const Decoding &decoding : llvm::drop_begin(decodings)) {
    const Bits score = analyzeDecoding(decoding.text, otherParts_);
    const auto liesIn = [&](const Parts &parts, const Parts &field) {
      const LinePart &part = parts.front();
      const TextSpan fieldSpan(field.front().decoded.getLineSpan().begin,
                               field.back().decoded.getLineSpan().end);
      return getBestScore(part, weights_) > 0 &&
             fieldSpan.contains(part.toLineSpan(getBestMatch(part).core));
    };
    // Where the whole line and a field match in the same text, the field has the right values.
    bool isBetter = score > bestScore;
    if (analysis.decodingKind < Decoding::MessageField && decoding.kind == Decoding::OtherField)
      isBetter = score > 0 && (bestScore == 0 || liesIn(analysis.parts, otherParts_));
    else if (analysis.decodingKind >= Decoding::MessageField && decoding.kind == Decoding::Plain)
      isBetter = score > 0 && isBetter && !liesIn(otherParts_, analysis.parts);
    else if (analysis.decodingKind == Decoding::MessageField &&
             decoding.kind == Decoding::OtherField)
      isBetter = score > 0 && bestScore == 0;
    if (isBetter) {
      bestScore = score;
      analysis.decodingKind = decoding.kind;
      analysis.parts.swap(otherParts_);
    }
  }
}

/// If the line only starts a message, appends the following lines until the pattern matches.
void LineAnalyzer::joinWrappedLines(std::span<const std::string_view> following,
                                    LineAnalysis &analysis) {
  constexpr size_t maxWrappedLineBytes = 256;
  LinePart &part = analysis.parts.back();
  const DecodedText decoded = part.decoded;
  if (getBestScore(part, weights_) == 0 || decoded.text.size() > maxWrappedLineBytes ||
      !getBestMatch(part).isApproximate ||
      part.numbers.toOriginal(getBestMatch(part).core.end) < trimSpace(decoded.text).size())
    return;
  const PatternLine line = getBestMatch(part).line;
  llvm::SmallString<512> joined(decoded.text);
  llvm::SmallVector<std::string_view> pieces;
  for (const std::string_view next :
       following.first(std::min(following.size(), maxJoinedLineCount))) {
    if (next.size() > maxWrappedLineBytes)
      return;
    const std::string_view plain = removeTerminalCodes({next}, analysis.arena).text;
    const size_t contentBegin = findContentBegin(plain);
    if (trimSpace(plain).empty() || (contentBegin > 0) != (decoded.contentBegin > 0) ||
        matchPattern(line, plain))
      return;
    pieces.push_back(trimSpace(plain.substr(contentBegin)));
    joined.append({" ", pieces.back()});
    const std::optional<PatternMatch> match =
        matchPattern(line, joined.str(), decoded.contentBegin);
    if (!match)
      continue;
    const bool startsInFirstLine = match->core.begin < decoded.text.size();
    const bool hasLineInValue = llvm::any_of(match->values, [&](TextSpan value) {
      return value.begin <= decoded.text.size() && value.size() > pieces.front().size();
    });
    if (startsInFirstLine && match->core.end > decoded.text.size() && !hasLineInValue) {
      part.decoded = appendPieces(decoded, pieces, " ", analysis.arena);
      textAnalyzer_.analyzePart(part);
      analysis.joinedLineCount = pieces.size();
    }
    return;
  }
}

void LineAnalyzer::analyzeLine(std::span<const std::string_view> lines, LineAnalysis &analysis) {
  analysis.line = lines.front().size() <= maxLogLineBytes ? lines.front() : std::string_view();
  analysis.arena.Reset();
  textAnalyzer_.setLine(analysis.line);
  const auto fragments = findRemainingFragments(lines);
  analysis.joinedLineCount = fragments.size();
  chooseDecoding(fragments.empty() ? DecodedText{analysis.line}
                                   : appendPieces({analysis.line}, fragments, "", analysis.arena),
                 analysis);
  if (fragments.empty() && analysis.decodingKind < Decoding::MessageField)
    joinWrappedLines(lines.subspan(1), analysis);
  const auto getScore = [&](const LinePart &part) { return getBestScore(part, weights_); };
  analysis.mainPart =
      std::ranges::max_element(analysis.parts, {}, getScore) - analysis.parts.begin();
}

} // namespace tracelsp::resolve
