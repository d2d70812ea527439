// Orders the candidates of a text, and derives a status from their odds.
#pragma once

#include "index/resolve/rank/text_analysis.h"
#include "index/resolve/resolver.h"

namespace tracelsp::resolve {

/// A strict order, best first, that does not depend on the order of retrieval. A candidate that
/// loses to "no statement" comes after all that do not.
struct CandidateOrder {
  const TextAnalysis &analysis;
  const Weights &weights;

  bool operator()(const Candidate &left, const Candidate &right) const;
};

struct Ranking {
  Status status = Status::None; ///< `Exact`, `Ambiguous`, `Approximate` or `None`.
  /// The best candidate, then the alternatives, one for each statement. Empty for `None`.
  std::span<const Candidate> candidates;
  Bits margin = 0; ///< Of the best candidate against "no statement".
};

/// Sorts and filters `candidates`, which have their final scores. `explainsText` says whether a
/// candidate accounts for all the words of the text.
Ranking rankCandidates(const TextAnalysis &analysis, const Weights &weights,
                       llvm::function_ref<bool(const Candidate &)> explainsText,
                       std::vector<Candidate> &candidates);

} // namespace tracelsp::resolve
