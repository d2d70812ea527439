#include "index/resolve/sequence/path_ranker.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxStateCount = 8;
/// For each direction.
constexpr size_t maxPossibleCallerCount = 6;
/// A line shows that its output class is in the log if one statement has this probability.
constexpr float minRevealingProbability = 0.5F;
constexpr float minCallerProbability = 0.1F;

OutputClass getStatementClass(const Statement &statement) {
  return getOutputClass(statement.level, statement.category, statement.callee);
}

bool isInFunction(const Statement &statement) {
  return statement.message.getRecord().function != noFunction;
}

} // namespace

void PathRanker::readNeighbours(size_t line) {
  visibleClasses_.clear();
  for (const Direction direction : {Direction::Before, Direction::After}) {
    ThreadLines &lines = direction == Direction::Before ? linesBefore_ : linesAfter_;
    lines.clear();
    forEachThreadLine(window_, line, direction, [&](const LogWindow::Slot &slot) {
      lines.push_back(&slot);
      for (const Belief &belief : slot.beliefs)
        if (belief.probability >= minRevealingProbability &&
            !llvm::is_contained(visibleClasses_, getStatementClass(*belief.statement)))
          visibleClasses_.push_back(getStatementClass(*belief.statement));
    });
  }
  functionStates_.clear();
  possibleCallers_.clear();
  addPossibleCallers(Direction::Before);
  addPossibleCallers(Direction::After);
}

void PathRanker::addPossibleCallers(Direction direction) {
  const size_t first = possibleCallers_.size();
  float distance = 1; // In distinct functions.
  for (const LogWindow::Slot *slot : getThreadLines(direction)) {
    const size_t nearerEnd = possibleCallers_.size();
    if (nearerEnd - first >= maxPossibleCallerCount)
      return;
    for (const Belief &belief : slot->beliefs) {
      const Statement &statement = *belief.statement;
      const auto isSameCaller = [&](const PossibleCaller &caller) {
        return isSameFunction(caller.point.output.statement->message, statement.message);
      };
      if (belief.probability < minCallerProbability || !isInFunction(statement) ||
          llvm::any_of(std::span(possibleCallers_).subspan(first, nearerEnd - first), isSameCaller))
        continue;
      const FunctionFlow flow = model_.getFunctionFlow(statement, visibleClasses_);
      possibleCallers_.push_back({flow, flow.getPoint({&statement, &belief.match->line}), direction,
                                  belief.probability / distance});
    }
    distance += possibleCallers_.size() > nearerEnd;
  }
}

float PathRanker::computeCallerOdds(const Statement &statement) const {
  float odds = 0;
  for (const PossibleCaller &caller : possibleCallers_) {
    if (!caller.flow.paths->mayCall(statement.function))
      continue;
    float best = 0;
    for (const uint32_t call : caller.flow.paths->findCallNodes(statement.function))
      best = std::max(best, caller.direction == Direction::Before
                                ? model_.getPathProbability(caller.flow, caller.point, {call})
                                : model_.getPathProbability(caller.flow, {call}, caller.point));
    odds += caller.weight * best;
  }
  return 1 + odds * std::exp2(weights_[Weight::CallerBonus]);
}

float PathRanker::sumTransitionOdds(const FunctionFlow &flow, const StateDistribution &states,
                                    FlowPoint point, Direction direction) const {
  float odds = 0;
  for (const WeightedPoint &state : states)
    odds += state.probability * (direction == Direction::Before
                                     ? model_.getFlowOdds(flow, state.point, point)
                                     : model_.getFlowOdds(flow, point, state.point));
  return odds;
}

PathRanker::StateDistribution PathRanker::filterStates(const FunctionFlow &flow,
                                                       const Statement &statement,
                                                       Direction direction) const {
  const ThreadLines &lines = getThreadLines(direction);
  StateDistribution states = {{{lines.empty() ? FlowPoint::unknown : FlowPoint::idle}, 1}};
  const float calleeOdds = weights_[Weight::CalleeOdds];
  NameHash lastFunction = 0; // Consecutive lines of one function are from one call.
  for (const LogWindow::Slot *slot : llvm::reverse(lines)) {
    StateDistribution next;
    float otherProbability = 1;
    const auto addState = [&](FlowPoint point, float probability) {
      next.push_back({point, probability * sumTransitionOdds(flow, states, point, direction)});
    };
    for (const Belief &belief : slot->beliefs) {
      const Statement &other = *belief.statement;
      if (isSameFunction(other.message, statement.message)) {
        otherProbability -= belief.probability;
        addState(flow.getPoint({&other, &belief.match->line}), belief.probability);
      } else if (other.function != lastFunction && flow.paths->mayCall(other.function)) {
        for (const uint32_t call : flow.paths->findCallNodes(other.function))
          addState({call}, belief.probability * calleeOdds);
      }
    }
    lastFunction = slot->beliefs.front().statement->function;
    if (next.empty())
      continue;
    for (const WeightedPoint &state : states)
      if (otherProbability > 0)
        next.push_back({state.point, state.probability * otherProbability});
    std::ranges::stable_sort(next, std::greater(), &WeightedPoint::probability);
    next.truncate(std::min(next.size(), maxStateCount));
    float total = 0;
    for (const WeightedPoint &state : next)
      total += state.probability;
    for (WeightedPoint &state : next)
      state.probability /= total;
    states = std::move(next);
  }
  return states;
}

const PathRanker::FunctionState &PathRanker::getFunctionState(const Statement &statement) {
  visibleClasses_.push_back(getStatementClass(statement));
  const FunctionFlow flow = model_.getFunctionFlow(statement, visibleClasses_);
  visibleClasses_.pop_back();
  const auto [entry, isNew] = functionStates_.try_emplace({flow.paths, flow.visibility});
  FunctionState &state = entry->second;
  if (isNew) {
    state = {flow, filterStates(flow, statement, Direction::Before),
             filterStates(flow, statement, Direction::After), 0, computeCallerOdds(statement)};
    for (const WeightedPoint &next : state.after)
      state.bypassOdds +=
          next.probability * sumTransitionOdds(flow, state.before, next.point, Direction::Before);
  }
  return state;
}

void PathRanker::addFeatures(size_t line, const TextAnalysis &part,
                             std::span<Candidate> candidates) {
  const Bits minScore = getBestTotal(candidates) - weights_[Weight::FlowRange];
  const auto isCompeting = [&](const Candidate &other) { return other.score.total >= minScore; };
  if (llvm::count_if(candidates, isCompeting) < 2)
    return;
  model_.trimCache();
  readNeighbours(line);
  if (linesBefore_.empty() && linesAfter_.empty())
    return;

  struct FlowEvidence {
    Candidate *candidate = nullptr;
    Bits controlFlow = 0;
    Bits caller = 0;
  };
  std::vector<FlowEvidence> evidence;
  for (Candidate &candidate : llvm::make_filter_range(candidates, isCompeting)) {
    FlowEvidence &own = evidence.emplace_back(&candidate);
    if (!isInFunction(*candidate.statement))
      continue;
    const FunctionState &state = getFunctionState(*candidate.statement);
    const FlowPoint point =
        state.flow.getPoint({candidate.statement, &part.getMatch(candidate).line});
    own.controlFlow = std::log2(
        sumTransitionOdds(state.flow, state.before, point, Direction::Before) *
        sumTransitionOdds(state.flow, state.after, point, Direction::After) / state.bypassOdds);
    own.caller = std::log2(state.callerOdds);
  }
  const FlowEvidence best = std::ranges::max(evidence, {}, [&](const FlowEvidence &own) {
    return own.candidate->score.total + weights_[Weight::ControlFlow] * own.controlFlow +
           weights_[Weight::Caller] * own.caller;
  });
  // The other candidates keep their distance from the one that was best.
  const FlowEvidence formerBest = std::ranges::max(
      evidence, {}, [](const FlowEvidence &own) { return own.candidate->score.total; });
  for (Candidate &candidate : candidates)
    if (!isCompeting(candidate))
      evidence.push_back({&candidate, formerBest.controlFlow, formerBest.caller});
  for (const FlowEvidence &own : evidence) {
    own.candidate->score.add(weights_, Weight::ControlFlow, own.controlFlow - best.controlFlow);
    own.candidate->score.add(weights_, Weight::Caller, own.caller - best.caller);
  }
}

} // namespace tracelsp::resolve
