#include "index/log/hit_inputs.h"

#include <algorithm>
#include <optional>

namespace tracelsp {
namespace {

/// Limits the consecutive hits that inherit one input, which keeps the cost linear.
constexpr size_t maxInheritingHitCount = 8;

} // namespace

HitInputs::HitInputs(std::span<const ThreadPair> threadPairs) {
  for (const ThreadPair &threads : threadPairs)
    for (const ThreadHits &hits : threads)
      addPredecessors(hits);
  for (const ThreadPair &threads : threadPairs)
    addCountDifferences(threads);
}

void HitInputs::addPredecessors(const ThreadHits &hits) {
  const MessageRecord *previous = nullptr;
  for (const TraceHit *hit : hits) {
    if (hit->valueHash == 0) {
      const auto entry = predecessors_.try_emplace(&hit->statement.getRecord(), previous).first;
      if (entry->second != previous)
        entry->second = nullptr;
    }
    previous = &hit->statement.getRecord();
  }
}

void HitInputs::addCountDifferences(const ThreadPair &threads) {
  const auto getKey = [&](const ThreadHits &hits, size_t index) -> std::optional<HitKey> {
    if (index >= hits.size())
      return std::nullopt;
    return HitKey(&hits[index]->statement.getRecord(), getInputHash(hits, index));
  };
  for (size_t index = 0; index < std::max(threads[0].size(), threads[1].size()); ++index) {
    const std::optional<HitKey> first = getKey(threads[0], index);
    const std::optional<HitKey> second = getKey(threads[1], index);
    if (first == second)
      continue;
    if (first)
      ++countDifferences_[*first];
    if (second)
      --countDifferences_[*second];
  }
}

uint32_t HitInputs::getInputHash(const ThreadHits &hits, size_t index) const {
  const size_t minIndex = index - std::min(index, maxInheritingHitCount);
  while (index > minIndex && hits[index]->valueHash == 0 && hits[index]->isCertain &&
         predecessors_.lookup(&hits[index]->statement.getRecord()) != nullptr)
    --index;
  return hits[index]->valueHash;
}

} // namespace tracelsp
