#include "server/cli/parallel_resolver.h"

#include "index/support/parallel_for.h"

#include <algorithm>

namespace tracelsp::cli {
namespace {

constexpr size_t batchBytesPerWorker = size_t{2} << 20;
constexpr size_t maxBatchBytes = size_t{32} << 20;
/// A chunk must be larger than the context that is resolved again for it.
constexpr size_t minChunkLines = 2 * resolveHistory;
constexpr size_t chunksPerWorker = 6;

} // namespace

ParallelResolver::ParallelResolver(const Snapshot &snapshot, ResolveOptions options,
                                   unsigned threadCount)
    : snapshot_(snapshot), options_(options), resolvers_(getWorkerCount(threadCount)) {}

size_t ParallelResolver::getChunkLimit() const {
  // Small chunks only balance the load between workers.
  return resolvers_.size() > 1 ? resolvers_.size() * chunksPerWorker : 1;
}

Result<> ParallelResolver::resolveLog(File file, ChunkProcessor process, ChunkConsumer consume) {
  LogReader reader(std::move(file),
                   std::min(batchBytesPerWorker * resolvers_.size(), maxBatchBytes));
  while (true) {
    const Result<LogBatch> batch = reader.readBatch();
    if (!batch)
      return std::unexpected(batch.error());
    if (batch->count == 0)
      return {};
    const size_t chunkCount = std::clamp<size_t>(batch->count / minChunkLines, 1, getChunkLimit());
    parallelFor(chunkCount, resolvers_.size(), [&](size_t chunk, unsigned worker) {
      if (!resolvers_[worker])
        resolvers_[worker] = std::make_unique<Resolver>(snapshot_, options_);
      const size_t first = batch->count * chunk / chunkCount;
      const size_t end = batch->count * (chunk + 1) / chunkCount;
      process(*resolvers_[worker],
              {batch->lines, batch->first + first, end - first, batch->firstLineNumber}, chunk,
              worker);
    });
    for (size_t chunk = 0; chunk < chunkCount; ++chunk)
      if (!consume(chunk))
        return {};
  }
}

} // namespace tracelsp::cli
