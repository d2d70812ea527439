#include "index/resolve/rank/ranker.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tracelsp::resolve {
namespace {

/// Keeps the best candidate of each statement, up to the limit.
void removeRepeatedStatements(std::vector<Candidate> &sorted) {
  auto keptEnd = sorted.begin();
  for (const Candidate &candidate : sorted) {
    const auto isRepeat = [&](const Candidate &better) {
      return isSameStatement(better.statement->message, candidate.statement->message);
    };
    if (std::none_of(sorted.begin(), keptEnd, isRepeat))
      *keptEnd++ = candidate;
    if (std::cmp_greater(keptEnd - sorted.begin(), maxAlternativeCount))
      break;
  }
  sorted.erase(keptEnd, sorted.end());
}

/// Returns the odds of all other statements together against the first of `sorted`.
float sumCompetingOdds(std::span<const Candidate> sorted, const TextAnalysis &analysis,
                       const Weights &weights) {
  const Candidate &best = sorted.front();
  float odds = 0;
  for (const Candidate &other : sorted.subspan(1))
    if (other.score.getMargin(weights) >= 0 || other.score.total < best.score.total)
      odds += std::exp2(other.score.total - best.score.total);
  // Duplicates beyond the list are about as likely as its last one.
  const size_t duplicateCount = analysis.getMatch(best).group->statements.size();
  if (duplicateCount > sorted.size() && sorted.size() > maxAlternativeCount)
    odds += static_cast<float>(duplicateCount - sorted.size()) *
            std::exp2(sorted.back().score.total - best.score.total);
  return odds;
}

} // namespace

bool CandidateOrder::operator()(const Candidate &left, const Candidate &right) const {
  const bool isLeftLikely = left.score.getMargin(weights) >= 0;
  if (isLeftLikely != (right.score.getMargin(weights) >= 0))
    return isLeftLikely;
  if (left.score.total != right.score.total)
    return left.score.total > right.score.total;
  if (left.statement->message != right.statement->message)
    return isBeforeInSource(left.statement->message, right.statement->message);
  const auto getKey = [&](const Candidate &candidate) {
    const LineMatch &match = analysis.getMatch(candidate);
    return std::pair(match.isApproximate, match.line.span.begin);
  };
  return getKey(left) < getKey(right);
}

Ranking rankCandidates(const TextAnalysis &analysis, const Weights &weights,
                       llvm::function_ref<bool(const Candidate &)> explainsText,
                       std::vector<Candidate> &candidates) {
  // A candidate that leaves words unexplained needs a larger margin.
  std::erase_if(candidates, [&](const Candidate &candidate) {
    const Bits margin = candidate.score.getMargin(weights);
    return margin >= 0 && margin < weights[Weight::ExactMargin] && !explainsText(candidate);
  });
  if (candidates.empty())
    return {};
  const CandidateOrder order{analysis, weights};
  const Candidate best = *std::ranges::min_element(candidates, order);
  const Bits margin = best.score.getMargin(weights);
  if (margin < 0)
    return {};
  const bool isComplete = explainsText(best);

  const uint32_t patternHash = analysis.getMatch(best).patternHash;
  std::erase_if(candidates, [&](const Candidate &other) {
    return analysis.getMatch(other).patternHash != patternHash &&
           (other.score.total < best.score.total - weights[Weight::OfferRange] ||
            other.score.getMargin(weights) < -weights[Weight::OfferRange] / 2);
  });
  std::ranges::sort(candidates, order);
  removeRepeatedStatements(candidates);

  Status status = Status::Exact;
  if (!isComplete)
    status = Status::Approximate;
  else if (sumCompetingOdds(candidates, analysis, weights) > std::exp2(-weights[Weight::ExactOdds]))
    status = Status::Ambiguous;
  else if (margin < weights[Weight::ExactMargin])
    status = candidates.size() > 1 ? Status::Ambiguous : Status::Approximate;
  return {status, candidates, margin};
}

} // namespace tracelsp::resolve
