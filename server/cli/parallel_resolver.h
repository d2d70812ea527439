// Resolves a log on several threads, batch by batch, in bounded memory.
#pragma once

#include "index/resolve/resolver.h"
#include "server/cli/log_reader.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <memory>
#include <vector>

namespace tracelsp::cli {

class ParallelResolver {
public:
  /// Processes the lines of `chunk` with `resolver`. No two calls with the same `workerIndex` or
  /// the same `chunkIndex` overlap.
  using ChunkProcessor = llvm::function_ref<void(Resolver &resolver, const LogBatch &chunk,
                                                 size_t chunkIndex, unsigned workerIndex)>;
  /// Receives each chunk's index in log order. Returns false to stop reading.
  using ChunkConsumer = llvm::function_ref<bool(size_t chunkIndex)>;

  /// `snapshot` must outlive the resolver. A `threadCount` of 0 means one for each core.
  ParallelResolver(const Snapshot &snapshot, ResolveOptions options, unsigned threadCount);

  /// The bounds on `workerIndex` and `chunkIndex`.
  size_t getWorkerLimit() const { return resolvers_.size(); }
  size_t getChunkLimit() const;

  /// Splits each batch of `file` into chunks, calls `process` for them in parallel, and then calls
  /// `consume` for them on this thread.
  Result<> resolveLog(File file, ChunkProcessor process, ChunkConsumer consume);

private:
  const Snapshot &snapshot_;
  ResolveOptions options_;
  std::vector<std::unique_ptr<Resolver>> resolvers_; ///< Each is created on first use.
};

} // namespace tracelsp::cli
