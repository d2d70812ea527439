#include "index/resolve/rank/match_finder.h"

#include "index/resolve/decode/log_prefix.h"
#include "index/resolve/rank/match_features.h"

#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace tracelsp::resolve {
namespace {

bool hasExplainedBoundaries(const LineMatch &match) {
  return !match.hasUnexplainedStart() && !match.hasUnexplainedEnd();
}

/// Returns true if `match` leaves no words that another version of some message could explain.
bool explainsAllWords(const LineMatch &match, std::string_view text) {
  const auto hasSeveralWords = [&](TextSpan value) {
    const size_t begin =
        value.end <= match.core.begin ? guessPrefixEnd(text, value.end + 1) : value.begin;
    return trimSpace(TextSpan(std::min<size_t>(begin, value.end), value.end).in(text))
        .contains(' ');
  };
  return hasExplainedBoundaries(match) && match.start.wordPairCount == 0 &&
         (match.end.kind == Boundary::LineEdge || match.line.endsWithAny()) &&
         std::ranges::none_of(match.values, hasSeveralWords);
}

} // namespace

MatchFinder::MatchFinder(const Snapshot &snapshot, const Weights &weights,
                         TermStatistics &statistics, bool explain)
    : weights_(weights), statistics_(statistics), explain_(explain), groups_(snapshot, weights),
      exactRetriever_(snapshot), approximateRetriever_(snapshot, statistics),
      aligner_(statistics, {weights[Weight::WordGapCost], weights[Weight::SymbolGapCost],
                            weights[Weight::ReplacementCost], weights[Weight::TruncationCost],
                            weights[Weight::WordInValueCost]}) {}

MatchFinder::PatternSummary MatchFinder::summarizeLine(const PatternLine &line) {
  const std::string_view text = line.getText();
  PatternSummary summary{.line = line,
                         .hash = static_cast<uint32_t>(llvm::xxh3_64bits(llvm::StringRef(text))),
                         .information = statistics_.getInformation(text)};
  summary.maxInformation = summary.information;
  for (std::string_view rest = text; !rest.empty();) {
    const size_t open = std::min(rest.find(marker::choiceOpen), rest.size());
    const size_t close = std::min(rest.find(marker::choiceClose, open), rest.size());
    summary.wordCount += countWords(rest.substr(0, open));
    if (open < close)
      summary.maxInformation += statistics_.getInformation(TextSpan(open + 1, close).in(rest));
    rest.remove_prefix(std::min(close + 1, rest.size()));
  }
  return summary;
}

const MatchFinder::PatternSummary &MatchFinder::getSummary(const ExactCandidate &candidate) {
  const KeyedLine *keyed = candidate.keyed;
  auto &[cachedLine, summary] = recentSummaries_[reinterpret_cast<uintptr_t>(keyed) /
                                                 sizeof(KeyedLine) % recentSummaries_.size()];
  if (std::exchange(cachedLine, keyed) != keyed)
    summary = summarizeLine(PatternLine::getAt(
        candidate.layer->segment->getMessage(keyed->message).getPattern(), keyed->offset));
  return summary;
}

/// Fills `retrieved_`, most informative first, in an order that does not depend on the layers.
void MatchFinder::retrievePatterns(const DecodedText &decoded) {
  const auto candidates = exactRetriever_.findCandidates(decoded.text, decoded.contentBegin);
  retrieved_.clear();
  for (const ExactCandidate &candidate : candidates)
    if (candidate.getDuplicates().hasVisibleMessage())
      retrieved_.push_back({&candidate, getSummary(candidate)});
  const auto getKey = [](const Retrieved &retrieved) {
    const PatternSummary &summary = retrieved.summary;
    return std::tuple(-summary.information, summary.line.pattern, summary.line.span.begin);
  };
  std::ranges::sort(retrieved_, {}, getKey);
  // A line may be listed under several words and in several layers.
  retrieved_.erase(std::ranges::unique(retrieved_, {}, getKey).begin(), retrieved_.end());
  if (decoded.text.size() > longLineBytes)
    limitPatternsForLongLine();
}

void MatchFinder::limitPatternsForLongLine() {
  constexpr size_t maxPatternCount = 64;
  std::erase_if(retrieved_, [&](const Retrieved &retrieved) {
    const std::string_view text = retrieved.summary.line.getText();
    bool lacksWord = false;
    if (!text.contains(marker::choiceOpen))
      forEachWord(text, [&](const Word &word) {
        const bool isWhole = !(word.begin > 0 && isMarker(text[word.begin - 1])) &&
                             !(word.end < text.size() && isMarker(text[word.end]));
        lacksWord |= isWhole && !exactRetriever_.hasWord(word);
      });
    return lacksWord;
  });
  retrieved_.resize(std::min(retrieved_.size(), maxPatternCount));
}

/// Returns false if the pattern can neither compete with `best` nor explain one of its values.
bool MatchFinder::mayAffectRanking(const Retrieved &retrieved, const LineMatch *best) const {
  const TextSpan key(retrieved.candidate->keyBegin, retrieved.candidate->keyEnd);
  if (best == nullptr || !best->core.contains(key))
    return true;
  // It may be the statement in the wrapper that `best` calls.
  const std::string_view text = retrieved.summary.line.getText();
  if (const size_t placeholder = text.find(marker::any);
      placeholder != notFound && placeholder > 0 &&
      best->line.getText().starts_with(text.substr(0, placeholder)))
    return true;
  const Bits information = retrieved.summary.maxInformation;
  if (information > statistics_.getSelectionCost() &&
      std::ranges::any_of(best->values, [&](TextSpan value) { return value.overlaps(key); }))
    return true;
  return information >
         std::min(best->information - weights_[Weight::CandidateRange], best->information / 2);
}

LineMatch MatchFinder::makeMatch(const PatternSummary &summary, DuplicateChain duplicates,
                                 llvm::BumpPtrAllocator &arena) {
  LineMatch match;
  match.line = summary.line;
  match.group = &groups_.getGroup(duplicates);
  match.patternHash = summary.hash;
  match.information = summary.information;
  match.wordCount = summary.wordCount;
  if (explain_)
    match.score.contributions = new (arena.Allocate<WeightVector>()) WeightVector();
  match.score.add(weights_, Weight::Bias);
  match.score.add(weights_, Weight::Selection, statistics_.getSelectionCost());
  return match;
}

void MatchFinder::findExactMatches(TextAnalysis &analysis, llvm::BumpPtrAllocator &arena) {
  const DecodedText &decoded = analysis.decoded;
  retrievePatterns(decoded);
  // No reallocation, so that `best` stays valid.
  analysis.matches.reserve(retrieved_.size());
  const LineMatch *best = nullptr;
  for (const Retrieved &retrieved : retrieved_) {
    if (!mayAffectRanking(retrieved, best))
      continue;
    const PatternLine &line = retrieved.summary.line;
    std::optional<PatternMatch> found = matchPattern(line, decoded.text, decoded.contentBegin);
    // The statement may print the timestamp or the program's name itself.
    if (!found && decoded.contentBegin > 0)
      found = matchPattern(line, decoded.text);
    if (!found)
      continue;
    LineMatch &match = analysis.matches.emplace_back(
        makeMatch(retrieved.summary, retrieved.candidate->getDuplicates(), arena));
    static_cast<PatternMatch &>(match) = std::move(*found);
    addMatchFeatures(decoded, weights_, statistics_, match);
    if (best == nullptr && hasExplainedBoundaries(match) && !match.getBestStatement().isStored() &&
        !match.getBestStatement().isAssertion)
      best = &match;
  }
}

void MatchFinder::findApproximateMatches(TextAnalysis &analysis, llvm::BumpPtrAllocator &arena) {
  using enum Weight;
  const DecodedText &decoded = analysis.decoded;
  Bits bestScore = -weights_[ExactMargin];
  Bits bestBoundedScore = 0;
  for (const LineMatch &match : analysis.matches) {
    if (match.getBestStatement().isAssertion)
      continue;
    if (match.score.total > weights_[ExactMargin] && explainsAllWords(match, decoded.text))
      return;
    bestScore = std::max(bestScore, match.score.total);
    if (hasExplainedBoundaries(match))
      bestBoundedScore = std::max(bestBoundedScore, match.score.total);
  }
  if (bestBoundedScore > weights_[CandidateRange])
    return;

  const Bits competition = std::min(bestBoundedScore, -weights_[Approximate]);
  const Bits minAlignmentScore = bestScore + statistics_.getSelectionCost() - weights_[Bias] -
                                 weights_[Approximate] -
                                 weights_[ApproximateBesideMatch] * competition;
  const size_t exactCount = analysis.matches.size();
  bool hasText = false;
  for (const ApproximateCandidate &candidate : approximateRetriever_.findCandidates(
           decoded.text.substr(decoded.contentBegin, Aligner::maxTextBytes),
           static_cast<int>(minAlignmentScore))) {
    const bool isKnown = std::ranges::any_of(analysis.matches, [&](const LineMatch &known) {
      return known.line.span == candidate.line.span &&
             known.line.pattern == candidate.line.pattern &&
             (known.isApproximate || hasExplainedBoundaries(known));
    });
    if (isKnown)
      continue;
    if (!std::exchange(hasText, true))
      aligner_.setText(decoded.text, decoded.contentBegin, [&](size_t offset) {
        return getStartCost(classifyStart(decoded, offset), weights_);
      });
    const std::optional<Alignment> alignment =
        aligner_.align(candidate.line.getText(), minAlignmentScore, [&](size_t offset) {
          return getEndCost(classifyEnd(decoded.text, offset), weights_);
        });
    if (!alignment)
      continue;
    LineMatch &match = analysis.matches.emplace_back(
        makeMatch(summarizeLine(candidate.line), candidate.duplicates, arena));
    match.isApproximate = true;
    match.core = alignment->span;
    match.earliestEnd = alignment->span.end;
    match.information = alignment->score;
    match.score.add(weights_, LiteralText, alignment->score);
    match.score.add(weights_, Approximate);
    match.score.add(weights_, ApproximateBesideMatch, competition);
  }
  std::ranges::sort(
      std::span(analysis.matches).subspan(exactCount), {},
      [](const LineMatch &match) { return std::pair(match.line.pattern, match.line.span.begin); });
}

} // namespace tracelsp::resolve
