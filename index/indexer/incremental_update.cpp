#include "index/indexer/incremental_update.h"

#include "index/frontend/frontend_registry.h"
#include "index/frontend/language_frontend.h"
#include "index/indexer/invalidation.h"
#include "index/indexer/snapshot_symbol_index.h"
#include "index/store/symbol_table.h"
#include "index/support/memory.h"
#include "index/support/parallel_for.h"
#include "index/support/utf8.h"

#include <algorithm>

namespace tracelsp {
namespace {

/// Adjacent files share a directory and headers, so batches improve a worker's cache hit rate.
constexpr size_t filesPerBatch = 16;
constexpr size_t maxSmallPhaseFileCount = 1024;
/// A worker's buffers grow with its largest file. Past this size the worker is replaced, but at
/// most once in `minWorkerBatchCount` batches, because large files are often adjacent.
constexpr size_t maxRetainedBufferBytes = size_t{4} << 20;
constexpr size_t minWorkerBatchCount = 32;

/// A file between the scan phase and the extraction phase.
struct PendingFile {
  IndexedFile file;
  Blob code;
  bool exists = false;

  const std::string &getPath() const { return file.path; }
};

/// The state that one worker thread reuses during one phase.
struct IndexWorker {
  FrontendSet frontends;
  std::string readBuffer;
  MessageSink sink;
  size_t batchCount = 0;
};

class SnapshotUpdater {
public:
  SnapshotUpdater(const Snapshot &previous, const RuleSet &rules, const SourceReader &readSource,
                  const UpdateOptions &options)
      : previous_(previous), rules_(rules), readSource_(readSource), options_(options) {}

  std::optional<Snapshot> applyChanges(FileChanges changes) {
    std::vector<std::string> paths = std::move(changes.changed);
    paths.append_range(changes.removed);
    std::ranges::sort(changes.removed);
    // A dependent that is read again may itself have changed, so iterate to a fixed point.
    while (!paths.empty() && !isCancelled())
      paths = findDependents(scanFiles(std::move(paths), changes.removed));
    if (isCancelled())
      return std::nullopt;

    std::vector<IndexedFile> files;
    std::vector<Blob> code;
    files.reserve(pending_.size());
    code.reserve(pending_.size());
    std::vector<std::string> replacedPaths;
    for (PendingFile &pending : pending_) {
      if (isIncremental())
        replacedPaths.push_back(pending.file.path);
      if (pending.exists) {
        files.push_back(std::move(pending.file));
        code.push_back(std::move(pending.code));
      }
    }
    pending_ = std::vector<PendingFile>();
    const Snapshot unchanged = previous_.withChanges(nullptr, replacedPaths, options_.threads);
    Blob symbols = buildSymbolTable(files);
    extractMessages(files, code, SnapshotSymbolIndex(unchanged, files, symbols));
    if (isCancelled())
      return std::nullopt;
    if (!isIncremental())
      releaseFreedMemory();
    return unchanged.withChanges(
        Segment::build(std::move(files), std::move(symbols), options_.threads), {},
        options_.threads);
  }

private:
  bool isCancelled() const { return options_.cancelled != nullptr && *options_.cancelled; }
  bool isIncremental() const { return !previous_.getLayers().empty(); }

  /// Runs one phase. Each file is one progress step in each of the two phases.
  void forEachFile(size_t fileCount, const std::function<void(size_t, IndexWorker &)> &process) {
    std::vector<std::optional<IndexWorker>> workers(getWorkerCount(options_.threads));
    parallelFor((fileCount + filesPerBatch - 1) / filesPerBatch, options_.threads,
                [&](size_t batch, unsigned workerIndex) {
                  std::optional<IndexWorker> &worker = workers[workerIndex];
                  if (!worker)
                    worker.emplace(FrontendSet(rules_));
                  const size_t begin = batch * filesPerBatch;
                  const size_t end = std::min(fileCount, begin + filesPerBatch);
                  for (size_t index = begin; index < end && !isCancelled(); ++index)
                    process(index, *worker);
                  if (++worker->batchCount >= minWorkerBatchCount &&
                      worker->readBuffer.size() > maxRetainedBufferBytes)
                    worker.reset();
                  if (options_.onProgress)
                    options_.onProgress(completedSteps_ += end - begin, stepCount_);
                });
    // Freeing a worker's caches is a noticeable part of a large phase.
    parallelFor(workers.size(), fileCount > maxSmallPhaseFileCount ? options_.threads : 1,
                [&](size_t index, unsigned) { workers[index].reset(); });
  }

  void scanFile(PendingFile &pending, IndexWorker &worker) const {
    IndexedFile &file = pending.file;
    const std::optional<SourceFile> source = readSource_(file.path, worker.readBuffer);
    if (!source)
      return;
    pending.exists = true;
    file.stamp = source->stamp;
    file.skip = source->skip;
    file.textLoader = source->textLoader;
    std::string_view text = source->text;
    if (text.starts_with(utf8ByteOrderMark))
      text.remove_prefix(utf8ByteOrderMark.size());
    ScannedFile scanned =
        worker.frontends.getFrontend(file.path).scanFile({file.path, text, source->allFunctions});
    file.hasInvalidUtf8 = !scanned.isKnownAscii && !isValidUtf8(text);
    file.definitions = std::move(scanned.definitions);
    pending.code = std::move(scanned.code);
  }

  /// Adds `paths` to `pending_`. Returns the sorted hashes of the names whose definitions changed.
  std::vector<uint32_t> scanFiles(std::vector<std::string> paths,
                                  std::span<const std::string> removedPaths) {
    if (!std::ranges::is_sorted(paths))
      std::ranges::sort(paths);
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    const size_t first = pending_.size();
    pending_.resize(first + paths.size());
    stepCount_ = 2 * pending_.size();
    forEachFile(paths.size(), [&](size_t index, IndexWorker &worker) {
      PendingFile &pending = pending_[first + index];
      pending.file.path = std::move(paths[index]);
      if (!std::ranges::binary_search(removedPaths, pending.file.path))
        scanFile(pending, worker);
    });

    std::vector<uint32_t> nameHashes;
    if (isIncremental() && !isCancelled()) {
      for (const PendingFile &pending : std::span(pending_).subspan(first)) {
        const IndexedFile *before = previous_.find(pending.file.path);
        appendChangedNames(before != nullptr ? before->definitions : Blob(),
                           pending.file.definitions, nameHashes);
      }
      std::ranges::inplace_merge(pending_, pending_.begin() + static_cast<ptrdiff_t>(first), {},
                                 &PendingFile::getPath);
    }
    std::ranges::sort(nameHashes);
    return nameHashes;
  }

  /// Returns the paths of the files that depend on one of `nameHashes` and are not yet scanned.
  std::vector<std::string> findDependents(std::span<const uint32_t> nameHashes) const {
    std::vector<std::string> paths;
    if (!nameHashes.empty() && options_.updateDependents)
      for (const IndexedFile *file : previous_.getFiles())
        if (dependsOnAny(*file, nameHashes) &&
            !std::ranges::binary_search(pending_, file->path, {}, &PendingFile::getPath))
          paths.push_back(file->path);
    return paths;
  }

  /// Frees each element of `code` after its use.
  void extractMessages(std::span<IndexedFile> files, std::span<Blob> code,
                       const SymbolIndex &symbols) {
    forEachFile(files.size(), [&](size_t index, IndexWorker &worker) {
      const Blob fileCode = std::move(code[index]);
      if (fileCode.getBytes().empty())
        return;
      IndexedFile &file = files[index];
      worker.frontends.getFrontend(file.path).extractMessages({file.path, &file.definitions},
                                                              fileCode, symbols, worker.sink);
      file.extracted = worker.sink.takeBlob();
    });
  }

  const Snapshot &previous_;
  const RuleSet &rules_;
  const SourceReader &readSource_;
  const UpdateOptions &options_;
  std::vector<PendingFile> pending_; ///< Sorted by path.
  size_t stepCount_ = 0;
  std::atomic<size_t> completedSteps_ = 0;
};

} // namespace

std::optional<Snapshot> updateSnapshot(const Snapshot &previous, FileChanges changes,
                                       const RuleSet &rules, const SourceReader &readSource,
                                       const UpdateOptions &options) {
  return SnapshotUpdater(previous, rules, readSource, options).applyChanges(std::move(changes));
}

} // namespace tracelsp
