// Identifies the input that a hit handles, so that one input can be followed through two runs.
#pragma once

#include "index/log/thread_pairing.h"

#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <span>
#include <utility>

namespace tracelsp {

/// The input of a hit is its values. A hit without values has the input of the hit before it,
/// provided that its statement directly follows that one throughout both runs: then no other
/// thread's hit is between them.
class HitInputs {
public:
  explicit HitInputs(std::span<const ThreadPair> threadPairs);

  /// Returns 0 if the input of `hits[index]` is unknown.
  uint32_t getInputHash(const ThreadHits &hits, size_t index) const;
  /// Returns true if both runs have equally many hits of `statement` with that input.
  bool hasEqualCount(const Message &statement, uint32_t inputHash) const {
    return countDifferences_.lookup({&statement.getRecord(), inputHash}) == 0;
  }

private:
  using HitKey = std::pair<const MessageRecord *, uint32_t>;

  void addPredecessors(const ThreadHits &hits);
  void addCountDifferences(const ThreadPair &threads);

  /// For each statement without values, the one that always precedes it, or null.
  llvm::DenseMap<const MessageRecord *, const MessageRecord *> predecessors_;
  /// The count in the first run minus that in the second.
  llvm::DenseMap<HitKey, int64_t> countDifferences_;
};

} // namespace tracelsp
