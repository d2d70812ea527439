// Finds the pattern lines that match a text, exactly or approximately.
#pragma once

#include "index/resolve/match/alignment.h"
#include "index/resolve/rank/text_analysis.h"
#include "index/resolve/retrieve/approximate_candidates.h"
#include "index/resolve/retrieve/exact_candidates.h"

namespace tracelsp::resolve {

class MatchFinder {
public:
  MatchFinder(const Snapshot &snapshot, const Weights &weights, TermStatistics &statistics,
              bool explain);

  /// Appends the exact matches of `analysis.decoded` to `analysis.matches`, with their features.
  void findExactMatches(TextAnalysis &analysis, llvm::BumpPtrAllocator &arena);
  /// Appends the approximate matches that may beat the exact ones.
  void findApproximateMatches(TextAnalysis &analysis, llvm::BumpPtrAllocator &arena);
  /// Returns true if it invalidated the groups of all earlier matches.
  bool trimCaches() { return groups_.trim(); }

private:
  struct PatternSummary {
    PatternLine line;
    uint32_t hash = 0;
    uint32_t wordCount = 0;
    Bits information = 0;
    Bits maxInformation = 0; ///< With every option of its choices.
  };
  struct Retrieved {
    const ExactCandidate *candidate = nullptr;
    PatternSummary summary;
  };

  PatternSummary summarizeLine(const PatternLine &line);
  const PatternSummary &getSummary(const ExactCandidate &candidate);
  void retrievePatterns(const DecodedText &decoded);
  void limitPatternsForLongLine();
  bool mayAffectRanking(const Retrieved &retrieved, const LineMatch *best) const;
  LineMatch makeMatch(const PatternSummary &summary, DuplicateChain duplicates,
                      llvm::BumpPtrAllocator &arena);

  const Weights &weights_;
  TermStatistics &statistics_;
  bool explain_;
  StatementGroups groups_;
  ExactRetriever exactRetriever_;
  ApproximateRetriever approximateRetriever_;
  Aligner aligner_;
  /// Direct-mapped: a log repeats its messages.
  std::vector<std::pair<const KeyedLine *, PatternSummary>> recentSummaries_{4096};
  std::vector<Retrieved> retrieved_;
};

} // namespace tracelsp::resolve
