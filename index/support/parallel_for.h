// Runs independent work items on several threads.
//
// LLVM's `parallelFor` is unsuitable: an exception in it terminates the process, nested calls run
// serially, and all callers share one executor, so an edit would be queued behind indexing.
#pragma once

#include <cstddef>
#include <functional>

namespace tracelsp {

/// Returns `threadCount`, or the number of cores available to the process if `threadCount` is 0.
unsigned getWorkerCount(unsigned threadCount);

/// Calls `process(itemIndex, workerIndex)` for each `itemIndex` below `itemCount`. The calling
/// thread is worker 0, and `workerIndex` is less than `getWorkerCount(threadCount)`.
///
/// If `process` throws, no further item starts, and the first exception is rethrown on the calling
/// thread after all workers have stopped.
void parallelFor(size_t itemCount, unsigned threadCount,
                 const std::function<void(size_t, unsigned)> &process);

} // namespace tracelsp
