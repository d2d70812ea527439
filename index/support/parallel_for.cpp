#include "index/support/parallel_for.h"

#include <llvm/Support/Threading.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace tracelsp {

unsigned getWorkerCount(unsigned threadCount) {
  return threadCount != 0 ? threadCount : llvm::hardware_concurrency().compute_thread_count();
}

void parallelFor(size_t itemCount, unsigned threadCount,
                 const std::function<void(size_t, unsigned)> &process) {
  std::atomic<size_t> nextItem = 0;
  std::atomic_flag hasFailed;
  std::exception_ptr firstException;
  const auto runWorker = [&](unsigned workerIndex) {
    try {
      for (size_t item = nextItem++; item < itemCount; item = nextItem++)
        process(item, workerIndex);
    } catch (...) {
      nextItem = itemCount;
      if (!hasFailed.test_and_set())
        firstException = std::current_exception();
    }
  };
  const size_t workerCount =
      itemCount > 1 ? std::min<size_t>(getWorkerCount(threadCount), itemCount) : 1;
  std::vector<std::jthread> threads;
  for (unsigned workerIndex = 1; workerIndex < workerCount; ++workerIndex) {
    try {
      threads.emplace_back(runWorker, workerIndex);
    } catch (const std::system_error &) {
      break; // The thread limit is reached; the existing workers process every item.
    }
  }
  runWorker(0);
  threads.clear();
  if (firstException)
    std::rethrow_exception(firstException);
}

} // namespace tracelsp
