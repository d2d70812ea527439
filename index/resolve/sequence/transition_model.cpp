#include "index/resolve/sequence/transition_model.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace tracelsp::resolve {
namespace {

/// Returns the distance from `from` to `to` in messages of their file.
ptrdiff_t getStepCount(const Statement &from, const Statement &to) {
  return ptrdiff_t{to.index} - from.index;
}

/// Returns true if one execution of a statement prints `to` after `from`.
bool isLaterOutput(OutputPosition from, OutputPosition to) {
  const ptrdiff_t stepCount = getStepCount(*from.statement, *to.statement);
  return stepCount != 0 ? stepCount > 0 : to.line->span.begin > from.line->span.begin;
}

bool isLineOpenAfter(FlowPoint point) {
  return point.output.statement != nullptr && point.output.statement->flow == LineFlow::Open &&
         !point.output.line->isTerminated();
}

} // namespace

TransitionModel::TransitionModel(const Weights &weights) : weights_(weights) {
  for (unsigned count = 0; count < skipProbabilities_.size(); ++count) {
    skipProbabilities_[count] =
        std::exp2(-weights[Weight::SkipCost] * count / PathLength::unitsPerLine);
    branchProbabilities_[count] = std::pow(1.0F + count, -weights[Weight::BranchCost]);
  }
}

float TransitionModel::getProximityOdds(const Statement &own, const Statement &other) {
  if (&own.message.getFile() != &other.message.getFile())
    return own.directory == other.directory ? 5 : 1;
  if (isSameFunction(own.message, other.message))
    return 512;
  return 48 + 1024 / static_cast<float>(std::abs(getStepCount(own, other)) + 4);
}

float TransitionModel::getTransitionOdds(OutputPosition from, OutputPosition to) {
  constexpr float laterOutputOdds = 1024;
  const bool isSameExecution =
      isSameStatement(from.statement->message, to.statement->message) && isLaterOutput(from, to);
  return getProximityOdds(*from.statement, *to.statement) * (isSameExecution ? laterOutputOdds : 1);
}

FunctionPaths &TransitionModel::getFunctionPaths(const Message &message) {
  const IndexedFile &file = message.getFile();
  const uint32_t function = message.getRecord().function;
  std::unique_ptr<FunctionPaths> &paths = functions_[{&file, function}];
  if (!paths)
    paths = std::make_unique<FunctionPaths>(file, function, reader_.readGraph(file, function));
  ++lookupCount_;
  return *paths;
}

FunctionFlow TransitionModel::getFunctionFlow(const Statement &statement,
                                              llvm::ArrayRef<OutputClass> visibleClasses) {
  FunctionPaths &paths = getFunctionPaths(statement.message);
  return {&paths, paths.getVisibilityMask(visibleClasses)};
}

float TransitionModel::getPathProbability(const FunctionFlow &flow, FlowPoint from,
                                          FlowPoint to) const {
  if (from.output.statement != nullptr && to.output.statement != nullptr && from.node == to.node &&
      isLaterOutput(from.output, to.output))
    return 1;
  const std::optional<PathLength> length =
      flow.paths->findPathLength(from.node, to.node, flow.visibility, isLineOpenAfter(from));
  if (!length)
    return 0;
  // Every call returns, so only the output on the way to the exit has a cost.
  const unsigned branchCount = to.node == ControlFlowGraph::exitNode ? 0 : length->branchCount;
  return skipProbabilities_[length->skippedUnits] * branchProbabilities_[branchCount];
}

float TransitionModel::getEntryProbability(const FunctionFlow &flow, FlowPoint to) const {
  return getPathProbability(flow, {ControlFlowGraph::entryNode}, to);
}

float TransitionModel::getExitProbability(const FunctionFlow &flow, FlowPoint from) const {
  // An error may be raised by the statement that reports it.
  if (!flow.paths->reachesExit(from.node) ||
      (from.output.statement != nullptr && from.output.statement->level == Level::Error))
    return 1;
  return getPathProbability(flow, from, {ControlFlowGraph::exitNode});
}

float TransitionModel::getFlowOdds(const FunctionFlow &flow, FlowPoint from, FlowPoint to) const {
  if (from.node == FlowPoint::unknown || to.node == FlowPoint::unknown ||
      (from.node == FlowPoint::idle && to.node == FlowPoint::idle))
    return 1;
  const auto limitCost = [&](float probability, Weight maxCost) {
    return std::max(probability, std::exp2(-weights_[maxCost]));
  };
  if (from.node == FlowPoint::idle)
    return limitCost(getEntryProbability(flow, to), Weight::MaxEntryCost);
  if (to.node == FlowPoint::idle)
    return limitCost(getExitProbability(flow, from), Weight::MaxExitCost);
  const float sameCallOdds =
      std::exp2(weights_[Weight::SameCallBonus]) * getPathProbability(flow, from, to);
  const float laterCallOdds = getExitProbability(flow, from) * getEntryProbability(flow, to);
  return limitCost(sameCallOdds + laterCallOdds, Weight::MaxPathCost);
}

void TransitionModel::trimCache() {
  constexpr size_t maxCacheBytes = size_t{32} << 20;
  // Measuring visits every function, so its cost is spread over as many lookups.
  if (lookupCount_ < functions_.size())
    return;
  lookupCount_ = 0;
  size_t byteCount = 0;
  for (const auto &entry : functions_)
    byteCount += entry.second->getByteCount();
  if (byteCount > maxCacheBytes)
    functions_.clear();
}

} // namespace tracelsp::resolve
