// Weighs a candidate by how well it fits the control flow between the lines around it.
//
// Each function is a hidden Markov model whose states are its messages, its calls, and "not
// running". The other lines of the thread are observations: one from the function puts it at that
// message, one from a callee may put it at that call, and any other leaves it where it is.
#pragma once

#include "index/resolve/sequence/thread_beam.h"

namespace tracelsp::resolve {

class PathRanker {
public:
  PathRanker(LogWindow &window, TransitionModel &model, const Weights &weights)
      : window_(window), model_(model), weights_(weights) {}

  /// Adds `ControlFlow` and `Caller` to the candidates of `part` that compete with its best one.
  /// Both are relative to that candidate, so they choose between statements and are no evidence
  /// against "no statement".
  void addFeatures(size_t line, const TextAnalysis &part, std::span<Candidate> candidates);

private:
  struct WeightedPoint {
    FlowPoint point;
    float probability = 0;
  };
  /// Where a function is, given the lines on one side.
  using StateDistribution = llvm::SmallVector<WeightedPoint, 8>;

  struct FunctionState {
    FunctionFlow flow;
    StateDistribution before;
    StateDistribution after;
    float bypassOdds = 1; ///< Of the transition from `before` to `after`.
    float callerOdds = 1;
  };

  /// A nearby statement, whose function may have called a candidate's.
  struct PossibleCaller {
    FunctionFlow flow;
    FlowPoint point;
    Direction direction = Direction::Before;
    float weight = 0;
  };

  using ThreadLines = llvm::SmallVector<const LogWindow::Slot *, neighbourCount>;

  void readNeighbours(size_t line);
  void addPossibleCallers(Direction direction);
  const FunctionState &getFunctionState(const Statement &statement);
  StateDistribution filterStates(const FunctionFlow &flow, const Statement &statement,
                                 Direction direction) const;
  float sumTransitionOdds(const FunctionFlow &flow, const StateDistribution &states,
                          FlowPoint point, Direction direction) const;
  float computeCallerOdds(const Statement &statement) const;
  const ThreadLines &getThreadLines(Direction direction) const {
    return direction == Direction::Before ? linesBefore_ : linesAfter_;
  }

  LogWindow &window_;
  TransitionModel &model_;
  const Weights &weights_;

  // For the current line.
  ThreadLines linesBefore_; ///< Nearest first.
  ThreadLines linesAfter_;
  llvm::SmallVector<OutputClass, 16> visibleClasses_;
  std::vector<PossibleCaller> possibleCallers_;
  llvm::SmallDenseMap<std::pair<const FunctionPaths *, FunctionPaths::VisibilityMask>,
                      FunctionState>
      functionStates_;
};

} // namespace tracelsp::resolve
