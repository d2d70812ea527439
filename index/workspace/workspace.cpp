#include "index/workspace/workspace.h"

#include "index/support/memory.h"
#include "index/support/parallel_for.h"
#include "index/workspace/cache/cache_directory.h"
#include "index/workspace/directory_walker.h"
#include "index/workspace/file_stamp.h"
#include "index/workspace/source_prefetcher.h"
#include "index/workspace/source_reader.h"

#include <algorithm>

namespace tracelsp {
namespace {

FileChanges findChangedFiles(const Snapshot &snapshot, const Listing &listing) {
  const std::vector<const IndexedFile *> files = snapshot.getFiles();
  auto next = files.begin();
  FileChanges changes;
  listing.forEachSource([&](std::string_view path, FileStamp stamp) {
    std::strong_ordering order = std::strong_ordering::greater;
    for (; next != files.end() && (order = (*next)->path <=> path) < 0; ++next)
      changes.removed.push_back((*next)->path);
    if (order != 0 || !isUnchanged((*next++)->stamp, stamp))
      changes.changed.emplace_back(path);
  });
  for (; next != files.end(); ++next)
    changes.removed.push_back((*next)->path);
  return changes;
}

} // namespace

Workspace::Workspace(Options options) : options_(std::move(options)) {}

bool Workspace::reloadConfig() {
  Config config = readConfig(options_.root);
  const bool mustRebuild = !config_.rules || config.rulesHash != config_.rulesHash;
  if (!mustRebuild)
    config.rules = config_.rules;
  config_ = std::move(config);
  return mustRebuild;
}

void Workspace::updateListing(bool readStamps) {
  listing_ = walkTree(options_.root, config_, directoryCache_,
                      {readStamps, options_.update.threads, options_.update.cancelled});
}

void Workspace::loadCacheAndListing() {
  snapshot_ = {};
  directoryCache_.clear();
  isCacheStale_ = true;
  if (options_.useCache)
    cache_.emplace(options_.root, config_.rulesHash, options_.update.threads);
  Result<Manifest> manifest = cache_ ? cache_->readManifest() : makeError("the cache is disabled");
  if (!manifest) {
    updateListing(false);
    return;
  }
  directoryCache_ = std::move(manifest->directories);
  // Both tasks have sequential phases, so running them concurrently keeps the cores busy.
  parallelFor(2, options_.update.threads, [&](size_t taskIndex, unsigned) {
    if (taskIndex == 1) {
      updateListing(true);
    } else if (auto cached = cache_->readSnapshot(manifest->layers, options_.loadMode)) {
      snapshot_ = std::move(*cached);
      isCacheStale_ = false;
    }
  });
}

void Workspace::updateDirectoryCache() {
  if (directoryCache_.size() == listing_.directories.size() &&
      std::ranges::all_of(listing_.directories, &ListedDirectory::isUnchanged))
    return;
  DirectoryCache directoryCache(listing_.directories.size());
  for (const ListedDirectory &directory : listing_.directories)
    if (directory.isReadable)
      directoryCache.emplace(directory.path, directory.content);
  isCacheStale_ = isCacheStale_ || directoryCache != directoryCache_;
  directoryCache_ = std::move(directoryCache);
}

std::optional<Workspace::RefreshResult> Workspace::refresh() {
  const bool mustRebuild = reloadConfig();
  if (mustRebuild)
    loadCacheAndListing();
  else
    updateListing(true);
  if (options_.update.cancelled != nullptr && *options_.update.cancelled)
    return std::nullopt;
  updateDirectoryCache();

  FileChanges changes = findChangedFiles(snapshot_, listing_);
  if (changes.changed.empty() && changes.removed.empty())
    return RefreshResult{.hasNewSnapshot = mustRebuild};
  const SourceReader readFromDisk = makeDiskReader(options_.root);
  const SourcePrefetcher prefetcher(options_.root, changes.changed);
  std::atomic<size_t> filesRead = 0;
  const auto readAndCount = [&](const std::string &path, std::string &buffer) {
    prefetcher.prefetchAhead(filesRead++);
    return readFromDisk(path, buffer);
  };
  std::optional<Snapshot> next =
      updateSnapshot(snapshot_, std::move(changes), *config_.rules, readAndCount, options_.update);
  if (!next)
    return std::nullopt;
  // Merge layers now, so that the cost is not paid on the next keystroke in an editor.
  snapshot_ = next->withChanges(nullptr, {}, options_.update.threads);
  isCacheStale_ = true;
  return RefreshResult{.filesRead = filesRead, .hasNewSnapshot = true};
}

Result<> Workspace::save() {
  if (!cache_ || !isCacheStale_)
    return {};
  // Evict first, which may free space on a full disk.
  clearStaleCaches();
  releaseFreedMemory();
  return cache_->writeSnapshot(snapshot_, directoryCache_).transform([&] {
    isCacheStale_ = false;
  });
}

} // namespace tracelsp
