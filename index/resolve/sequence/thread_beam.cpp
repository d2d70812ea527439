#include "index/resolve/sequence/thread_beam.h"

#include <algorithm>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxBeamDepth = 4;

OutputPosition getPosition(const Belief &belief) {
  return {belief.statement, &belief.match->line};
}

} // namespace

float ThreadBeam::computeOdds(std::span<const Belief> states, OutputPosition position) {
  // "No statement" has the remaining probability, and odds 1.
  double odds = 1;
  for (const Belief &state : states)
    odds += state.probability *
            ((direction_ == Direction::Before
                  ? TransitionModel::getTransitionOdds(getPosition(state), position)
                  : TransitionModel::getTransitionOdds(position, getPosition(state))) -
             1);
  return static_cast<float>(odds);
}

void ThreadBeam::decode(size_t line, uint32_t patternHash) {
  threadLines_.clear();
  forEachThreadLine(window_, line, direction_, [&](const LogWindow::Slot &slot) {
    if (slot.beliefs.front().match->patternHash != patternHash)
      threadLines_.push_back(&slot);
  });

  // Nothing beyond a line with a single statement changes the distribution.
  size_t depth = 0;
  while (depth < std::min(threadLines_.size(), maxBeamDepth))
    if (threadLines_[depth++]->beliefs.size() == 1)
      break;
  states_.clear();
  while (depth-- > 0) {
    nextStates_.assign(threadLines_[depth]->beliefs.begin(), threadLines_[depth]->beliefs.end());
    double total = 1;
    for (Belief &state : nextStates_) {
      total -= state.probability;
      state.probability *= computeOdds(states_, getPosition(state));
      total += state.probability;
    }
    for (Belief &state : nextStates_)
      state.probability /= static_cast<float>(total);
    states_.swap(nextStates_);
  }
}

float ThreadBeam::getTransitionOdds(OutputPosition position) {
  return computeOdds(states_, position);
}

} // namespace tracelsp::resolve
