// Decodes the lines of one thread on each side of a line, with a bounded beam.
#pragma once

#include "index/resolve/sequence/log_window.h"
#include "index/resolve/sequence/transition_model.h"

namespace tracelsp::resolve {

enum class Direction : uint8_t { Before, After };

/// Calls `visit(slot)` for the neighbours of `line` in `direction` that have beliefs and may be
/// from its thread, nearest first.
template <typename Visit>
void forEachThreadLine(LogWindow &window, size_t line, Direction direction, Visit visit) {
  const uint32_t threadHash = window.getSlot(line).threadHash;
  for (size_t distance = 1; distance <= neighbourCount; ++distance) {
    const size_t other = direction == Direction::Before ? line - distance : line + distance;
    if (other >= window.getLineCount())
      return;
    const LogWindow::Slot &slot = window.getSlot(other);
    if (!slot.beliefs.empty() && mayBeSameThread(threadHash, slot.threadHash))
      visit(slot);
  }
}

/// The distribution over the statements of the nearest line of the same thread in one direction,
/// given the lines beyond it.
class ThreadBeam {
public:
  ThreadBeam(LogWindow &window, Direction direction) : window_(window), direction_(direction) {}

  /// Decodes the neighbours of `line`. Lines whose pattern is `patternHash` repeat it, and are no
  /// evidence.
  void decode(size_t line, uint32_t patternHash);

  /// Returns the odds of the transition between the beam and `position`, which is on `line`.
  float getTransitionOdds(OutputPosition position);

private:
  float computeOdds(std::span<const Belief> states, OutputPosition position);

  LogWindow &window_;
  Direction direction_;
  llvm::SmallVector<const LogWindow::Slot *, neighbourCount> threadLines_; ///< Nearest first.
  llvm::SmallVector<Belief, 24> states_;
  llvm::SmallVector<Belief, 24> nextStates_;
};

} // namespace tracelsp::resolve
