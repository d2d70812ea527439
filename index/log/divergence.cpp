#include "index/log/divergence.h"

#include "index/log/hit_inputs.h"
#include "index/log/thread_pairing.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace tracelsp {
namespace {

/// Iterates over the hits of a thread, and can consume a later hit ahead of its turn.
class HitCursor {
public:
  explicit HitCursor(const ThreadHits &hits) : hits_(hits) {}

  /// Returns null at the end.
  const TraceHit *getHit() const { return index_ < hits_.size() ? hits_[index_] : nullptr; }

  size_t getIndex() const { return index_; }

  void advance() {
    ++index_;
    while (index_ < hits_.size() && consumeDebt(*hits_[index_]))
      ++index_;
  }

  /// Makes `advance` skip the next hit of `statement`.
  void consumeLaterHit(const Message &statement) { ++debts_[&statement.getRecord()]; }

private:
  bool consumeDebt(const TraceHit &hit) {
    const auto entry = debts_.find(&hit.statement.getRecord());
    if (entry == debts_.end() || entry->second == 0)
      return false;
    --entry->second;
    return true;
  }

  const ThreadHits &hits_;
  size_t index_ = 0;
  llvm::DenseMap<const MessageRecord *, size_t> debts_;
};

class DivergenceFinder {
public:
  DivergenceFinder(const RunTrace &first, const RunTrace &second,
                   std::span<const ThreadPair> threadPairs)
      : first_(first), second_(second), threadPairs_(threadPairs) {}

  std::optional<Divergence> compareThreads(size_t pairIndex) {
    HitCursor firstCursor(threadPairs_[pairIndex][0]);
    HitCursor secondCursor(threadPairs_[pairIndex][1]);
    const auto getNextHit = [&](const HitCursor &cursor, size_t side) -> NextHit {
      if (!inputs_)
        inputs_ = std::make_unique<HitInputs>(threadPairs_);
      const TraceHit *hit = cursor.getHit();
      return {hit, hit != nullptr
                       ? inputs_->getInputHash(threadPairs_[pairIndex][side], cursor.getIndex())
                       : 0};
    };
    while (firstCursor.getHit() != nullptr || secondCursor.getHit() != nullptr) {
      const TraceHit *first = firstCursor.getHit();
      const TraceHit *second = secondCursor.getHit();
      if (first != nullptr && second != nullptr && mayBeSameStatement(*first, *second)) {
        firstCursor.advance();
        secondCursor.advance();
      } else if (first != nullptr && !isComparable(*first, first_, second_)) {
        firstCursor.advance();
      } else if (second != nullptr && !isComparable(*second, second_, first_)) {
        secondCursor.advance();
      } else if (const NextHit firstNext = getNextHit(firstCursor, 0),
                 secondNext = getNextHit(secondCursor, 1);
                 !isReordering(firstNext, secondNext)) {
        return makeDivergence(firstNext, secondNext);
      } else if (first != nullptr) {
        secondCursor.consumeLaterHit(first->statement);
        firstCursor.advance();
      } else {
        secondCursor.advance();
      }
    }
    return std::nullopt;
  }

private:
  /// How well a hit shows the branch at which the runs diverge, in ascending order.
  enum class Evidence : uint8_t { None, CommonHit, AmbiguousHit, SurplusHit };
  struct NextHit {
    const TraceHit *hit = nullptr; ///< Null at the end of a thread.
    uint32_t inputHash = 0;
  };

  static bool mayBeSameStatement(const TraceHit &first, const TraceHit &second) {
    if (first.statement == second.statement)
      return true;
    if (first.isCertain && second.isCertain)
      return false;
    // The pattern of a stack frame is empty.
    const std::string_view pattern = first.statement.getPattern();
    return (first.candidateHash != 0 && first.candidateHash == second.candidateHash) ||
           (!pattern.empty() && pattern == second.statement.getPattern());
  }

  /// An unsure hit counts only if the runs differ whichever of its candidates printed it.
  static bool isComparable(const TraceHit &hit, const RunTrace &own, const RunTrace &other) {
    return hit.isCertain || hasSurplusAmbiguousHits(hit.candidateHash, own, other);
  }

  bool hasEqualInputCount(const NextHit &next) const {
    return inputs_->hasEqualCount(next.hit->statement, next.inputHash);
  }

  /// Returns true if the other run has a hit that corresponds to `next`, at any position.
  bool hasCounterpart(const NextHit &next) const {
    return next.hit == nullptr ||
           (next.hit->isCertain &&
            (!hasChangedCount(next.hit->statement, first_, second_) || hasEqualInputCount(next)));
  }

  /// Returns true if a different order of the same hits explains that these two are next.
  bool isReordering(const NextHit &first, const NextHit &second) const {
    // One input that takes two branches is a divergence, even if another input restores the counts.
    if (first.inputHash != 0 && first.inputHash == second.inputHash &&
        first.hit->statement.getFunction() == second.hit->statement.getFunction() &&
        !hasEqualInputCount(first) && !hasEqualInputCount(second))
      return false;
    return hasCounterpart(first) && hasCounterpart(second);
  }

  Divergence makeDivergence(const NextHit &first, const NextHit &second) const {
    const auto copyHit = [](const TraceHit *hit) {
      return hit != nullptr ? std::optional(*hit) : std::nullopt;
    };
    const auto getEvidence = [&](const NextHit &next) {
      if (next.hit == nullptr)
        return Evidence::None;
      if (!next.hit->isCertain)
        return Evidence::AmbiguousHit;
      return hasCounterpart(next) ? Evidence::CommonHit : Evidence::SurplusHit;
    };
    const bool showsFirst = getEvidence(first) > getEvidence(second);
    return {copyHit(first.hit), copyHit(second.hit), (showsFirst ? first : second).hit->statement};
  }

  const RunTrace &first_;
  const RunTrace &second_;
  std::span<const ThreadPair> threadPairs_;
  std::unique_ptr<HitInputs> inputs_; ///< Created at the first two hits that differ.
};

size_t getEarlierLine(const Divergence &divergence) {
  return std::min(divergence.first.transform([](const TraceHit &hit) { return hit.lineNumber; })
                      .value_or(SIZE_MAX),
                  divergence.second.transform([](const TraceHit &hit) { return hit.lineNumber; })
                      .value_or(SIZE_MAX));
}

} // namespace

std::optional<Divergence> findDivergence(const RunTrace &first, const RunTrace &second) {
  const std::vector<ThreadPair> threadPairs = pairThreads(first, second);
  DivergenceFinder finder(first, second, threadPairs);
  std::optional<Divergence> earliest;
  for (size_t pairIndex = 0; pairIndex < threadPairs.size(); ++pairIndex)
    if (const std::optional<Divergence> divergence = finder.compareThreads(pairIndex);
        divergence && (!earliest || getEarlierLine(*divergence) < getEarlierLine(*earliest)))
      earliest = divergence;
  return earliest;
}

} // namespace tracelsp
