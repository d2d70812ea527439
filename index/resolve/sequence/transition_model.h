// The odds that one statement prints after another.
#pragma once

#include "index/frontend/flow/control_flow_reader.h"
#include "index/resolve/rank/text_analysis.h"
#include "index/resolve/sequence/function_paths.h"

#include <array>
#include <memory>

namespace tracelsp::resolve {

/// One line of one statement's output.
struct OutputPosition {
  const Statement *statement = nullptr;
  const PatternLine *line = nullptr;
};

/// A point in the execution of one function.
struct FlowPoint {
  static constexpr uint32_t idle = UINT32_MAX;        ///< The function is not running.
  static constexpr uint32_t unknown = UINT32_MAX - 1; ///< Beyond an end of the log.

  uint32_t node = idle;       ///< A message or call node of `FunctionPaths`, or one of the above.
  OutputPosition output = {}; ///< Only for a message node.
};

/// A function, and which of its statements a log would contain.
struct FunctionFlow {
  FunctionPaths *paths = nullptr;
  FunctionPaths::VisibilityMask visibility = 0;

  FlowPoint getPoint(OutputPosition output) const {
    return {paths->findMessageNode(output.statement->message), output};
  }
};

/// All odds are relative to an unrelated statement, for which they are 1. Caches the control flow
/// of the functions that it has read; no result depends on the cache's contents.
class TransitionModel {
public:
  explicit TransitionModel(const Weights &weights);

  /// Returns the odds that `other` prints somewhere near `own` in a log, in either order.
  static float getProximityOdds(const Statement &own, const Statement &other);

  /// Returns the odds that `to` is the next output of the thread after `from`, apart from the order
  /// of statements, which `getFlowOdds` gives.
  static float getTransitionOdds(OutputPosition from, OutputPosition to);

  /// `message` must be in a function. The result is valid until `trimCache`.
  FunctionPaths &getFunctionPaths(const Message &message);
  /// `statement` must be in a function. The result is valid until `trimCache`.
  FunctionFlow getFunctionFlow(const Statement &statement,
                               llvm::ArrayRef<OutputClass> visibleClasses);
  /// Returns the probability of reaching the node `to` from the node `from` within one call, with
  /// no output in between.
  float getPathProbability(const FunctionFlow &flow, FlowPoint from, FlowPoint to) const;
  /// Returns the odds that `to` is the function's next point after `from`, in the same call or in a
  /// later one. Always positive, because logs are filtered and cut.
  float getFlowOdds(const FunctionFlow &flow, FlowPoint from, FlowPoint to) const;

  ControlFlowReader &getReader() { return reader_; }

  /// Empties the cache if it has grown large.
  void trimCache();

private:
  float getEntryProbability(const FunctionFlow &flow, FlowPoint to) const;
  float getExitProbability(const FunctionFlow &flow, FlowPoint from) const;

  const Weights &weights_;
  // Indexed by the fields of `PathLength`.
  std::array<float, 256> skipProbabilities_;
  std::array<float, 256> branchProbabilities_;
  ControlFlowReader reader_;
  llvm::DenseMap<std::pair<const IndexedFile *, uint32_t>, std::unique_ptr<FunctionPaths>>
      functions_;
  size_t lookupCount_ = 0; ///< Since the cache's size was last measured.
};

} // namespace tracelsp::resolve
