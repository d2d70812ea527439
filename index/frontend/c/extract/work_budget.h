// Bounds the time and the stack that one statement may use.
#pragma once

#include <cstddef>

namespace tracelsp {

/// Terminates macros that recurse or grow exponentially.
class WorkBudget {
public:
  /// Resets the budget for a statement of `tokenCount` tokens.
  void reset(size_t tokenCount) {
    remainingTokens_ = baseTokens + (tokensPerSourceToken * static_cast<ptrdiff_t>(tokenCount));
  }
  void charge(size_t tokenCount) { remainingTokens_ -= static_cast<ptrdiff_t>(tokenCount); }
  /// Charges the fixed cost of one expansion. Returns false if the budget is exhausted.
  bool chargeExpansion() {
    charge(tokensPerExpansion);
    return remainingTokens_ >= 0;
  }
  /// Continues at the recursion depth of `outer`, which runs on the same stack.
  void inheritDepth(const WorkBudget &outer) { depth_ = outer.depth_; }

private:
  friend class RecursionGuard;
  static constexpr ptrdiff_t baseTokens = 4096;
  static constexpr ptrdiff_t tokensPerSourceToken = 32;
  static constexpr size_t tokensPerExpansion = 8;

  ptrdiff_t remainingTokens_ = 0;
  unsigned depth_ = 0;
};

/// Counts one level of recursion for its lifetime, so that no input overflows the stack.
class RecursionGuard {
public:
  explicit RecursionGuard(WorkBudget &budget) : depth_(++budget.depth_) {}
  RecursionGuard(const RecursionGuard &) = delete;
  RecursionGuard &operator=(const RecursionGuard &) = delete;
  ~RecursionGuard() { --depth_; }

  bool isTooDeep() const { return depth_ > maxDepth; }

private:
  static constexpr unsigned maxDepth = 96;

  unsigned &depth_;
};

} // namespace tracelsp
