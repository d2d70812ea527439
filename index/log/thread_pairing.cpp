#include "index/log/thread_pairing.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/Hashing.h>

#include <map>
#include <utility>

namespace tracelsp {
namespace {

struct Thread {
  ThreadHits hits; ///< Empty once the thread is paired.
  llvm::hash_code statementHash{0};
  llvm::hash_code valueHash{0};
};

bool hasInterleavedThreads(const RunTrace &trace) {
  llvm::DenseSet<uint64_t> seenThreads;
  uint32_t currentThread = 0;
  for (const TraceHit &hit : trace.getHits())
    if (hit.threadHash != 0 && std::exchange(currentThread, hit.threadHash) != hit.threadHash &&
        !seenThreads.insert(hit.threadHash).second)
      return true;
  return false;
}

/// Returns the threads in the order of their first hits.
std::vector<Thread> splitByThread(const RunTrace &trace) {
  std::vector<Thread> threads;
  llvm::DenseMap<uint64_t, size_t> threadIndexes;
  for (const TraceHit &hit : trace.getHits()) {
    const auto [entry, isNew] = threadIndexes.try_emplace(hit.threadHash, threads.size());
    Thread &thread = isNew ? threads.emplace_back() : threads[entry->second];
    thread.hits.push_back(&hit);
    if (hit.isCertain) {
      thread.statementHash = llvm::hash_combine(thread.statementHash, &hit.statement.getRecord());
      thread.valueHash = llvm::hash_combine(thread.valueHash, hit.valueHash);
    }
  }
  return threads;
}

ThreadHits getAllHits(const RunTrace &trace) {
  ThreadHits hits;
  hits.reserve(trace.getHits().size());
  for (const TraceHit &hit : trace.getHits())
    hits.push_back(&hit);
  return hits;
}

const MessageRecord *getFirstStatement(const Thread &thread) {
  return &thread.hits.front()->statement.getRecord();
}

/// From the strongest evidence that two threads correspond to the weakest. `index` is the thread's
/// rank in its run.
using ThreadKey = llvm::hash_code (*)(const Thread &thread, size_t index);
constexpr std::array<ThreadKey, 7> threadKeys = {
    [](const Thread &thread, size_t index) {
      return llvm::hash_combine(thread.statementHash, thread.valueHash, index);
    },
    [](const Thread &thread, size_t /*index*/) {
      return llvm::hash_combine(thread.statementHash, thread.valueHash);
    },
    [](const Thread &thread, size_t /*index*/) {
      const TraceHit &hit = *thread.hits.front();
      return llvm::hash_combine(getFirstStatement(thread),
                                hit.valueHash != 0 ? hit.valueHash : hit.threadHash);
    },
    [](const Thread &thread, size_t /*index*/) {
      return llvm::hash_combine(getFirstStatement(thread), thread.hits.front()->threadHash);
    },
    [](const Thread &thread, size_t /*index*/) { return thread.statementHash; },
    [](const Thread &thread, size_t /*index*/) {
      return llvm::hash_value(getFirstStatement(thread));
    },
    [](const Thread & /*thread*/, size_t /*index*/) { return llvm::hash_code(0); }};

} // namespace

std::vector<ThreadPair> pairThreads(const RunTrace &first, const RunTrace &second) {
  std::vector<ThreadPair> pairs;
  if (!hasInterleavedThreads(first) && !hasInterleavedThreads(second)) {
    pairs.push_back({getAllHits(first), getAllHits(second)});
    return pairs;
  }
  std::vector<Thread> firstThreads = splitByThread(first);
  std::vector<Thread> secondThreads = splitByThread(second);
  for (const ThreadKey computeKey : threadKeys) {
    std::multimap<size_t, Thread *> candidates;
    for (size_t index = 0; index < secondThreads.size(); ++index)
      if (!secondThreads[index].hits.empty())
        candidates.emplace(computeKey(secondThreads[index], index), &secondThreads[index]);
    for (size_t index = 0; index < firstThreads.size(); ++index) {
      Thread &thread = firstThreads[index];
      if (thread.hits.empty())
        continue;
      const size_t key = computeKey(thread, index);
      if (const auto entry = candidates.lower_bound(key);
          entry != candidates.end() && entry->first == key) {
        pairs.push_back({std::exchange(thread.hits, {}), std::exchange(entry->second->hits, {})});
        candidates.erase(entry);
      }
    }
  }
  for (Thread &thread : firstThreads)
    if (!thread.hits.empty())
      pairs.push_back({std::move(thread.hits), {}});
  for (Thread &thread : secondThreads)
    if (!thread.hits.empty())
      pairs.push_back({ThreadHits(), std::move(thread.hits)});
  return pairs;
}

} // namespace tracelsp
