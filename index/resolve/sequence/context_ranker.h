// Adds the features that need other lines to a text's candidates, and ranks them.
#pragma once

#include "index/resolve/rank/ranker.h"
#include "index/resolve/sequence/log_affixes.h"
#include "index/resolve/sequence/path_ranker.h"
#include "index/resolve/sequence/source_similarity.h"

namespace tracelsp::resolve {

/// The number of lines before a line that show which parts of the tree the log is from.
inline constexpr size_t historyCount = 256;

class ContextRanker {
public:
  ContextRanker(LogWindow &window, const Weights &weights, TermStatistics &statistics)
      : window_(window), weights_(weights), statistics_(statistics), model_(weights),
        pathRanker_(window, model_, weights), similarity_(model_.getReader(), weights),
        before_(window, Direction::Before), after_(window, Direction::After) {}

  /// Ranks `part`, which belongs to `line`. The result depends only on the lines around `line`, and
  /// is valid until the next call.
  Ranking rankPart(size_t line, const LinePart &part);

  TransitionModel &getTransitionModel() { return model_; }

private:
  struct CachedRanking {
    Status status = Status::None;
    Bits margin = 0;
    uint64_t historyHash = 0; ///< 0 if the ranking read no line beyond the neighbours.
    std::vector<Candidate> candidates;
  };

  bool isDecidedByLine();
  uint64_t hashContext();
  uint64_t hashHistory();
  bool isInExecutionOrder();
  void addContextFeatures();
  Ranking rankCurrentCandidates();
  void addOverflowCandidates();
  void addAffixFeatures();
  void addLogKindFeatures();
  Bits measureUnexplainedLabel();
  void addLabelFeatures();
  void addFrameFeatures();
  void addAreaFeatures();
  void addFileFeatures();
  void addLocalityFeatures();
  void addTransitionFeatures();
  void addFileOrderFeatures();
  bool isNextRemark() const;
  void addMissingOutputFeatures();
  void addRemarkFeatures();
  bool lacksDetail(const Candidate &candidate) const;
  bool explainsText(const Candidate &candidate);

  LogWindow &window_;
  const Weights &weights_;
  TermStatistics &statistics_;
  TransitionModel model_;
  PathRanker pathRanker_;
  SourceSimilarity similarity_;
  ThreadBeam before_;
  ThreadBeam after_;
  RepeatCache<CachedRanking> rankings_{size_t{32} << 20};

  // For the current part.
  size_t line_ = 0;
  const TextAnalysis *part_ = nullptr;
  std::vector<Candidate> candidates_;
  const TextAnalysis *next_ =
      nullptr; ///< The text directly after `part_`, if it is on the next line.
  bool hasReadHistory_ = false;
  Bits loggedShare_ = 0; ///< Of the explained neighbours, those from log statements.
  LogAffixes affixes_;
  llvm::BumpPtrAllocator arena_;
  std::vector<Belief> nearbyBeliefs_; ///< With probabilities divided by their distance.
  SourceReferences nextReferences_;
};

} // namespace tracelsp::resolve
