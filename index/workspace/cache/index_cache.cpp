#include "index/workspace/cache/index_cache.h"

#include "index/workspace/cache/build_id.h"
#include "index/workspace/cache/cache_directory.h"
#include "index/workspace/cache/segment_file.h"
#include "index/workspace/source_reader.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <fcntl.h>
#include <ranges>

namespace tracelsp {
namespace {

constexpr size_t maxManifestSize = size_t{1} << 30;

std::string getLayerFileName(const StoredLayer &layer) {
  return getSegmentFileName(layer.segment.hash);
}

Result<File> createTemporaryFile(const File &directory) {
  std::ignore = directory.removeChild(temporaryFileName);
  return directory.openChild(temporaryFileName, O_WRONLY | O_CREAT | O_EXCL);
}

void removeUnusedSegments(const File &directory, std::span<const StoredLayer> usedLayers) {
  for (const std::string &name : listDirectory(directory.getPath()).value_or({}))
    if (isSegmentFileName(name) && !std::ranges::contains(usedLayers, name, getLayerFileName))
      std::ignore = directory.removeChild(name.c_str());
}

} // namespace

IndexCache::IndexCache(std::string root, uint64_t rulesHash, unsigned threadCount)
    : root_(std::move(root)), directoryPath_(getCacheDirectory(root_)),
      cacheKey_(
          llvm::xxh3_64bits(llvm::formatv("{0} {1} {2}", getBuildId(), rulesHash, root_).str())),
      threadCount_(threadCount) {}

Result<Manifest> IndexCache::readManifest() const {
  return openCacheDirectory(directoryPath_)
      .and_then([&](const File &) {
        return readFile(joinPath(directoryPath_, manifestFileName), maxManifestSize);
      })
      .and_then([&](const std::string &bytes) { return decodeManifest(bytes, cacheKey_); });
}

Result<Snapshot> IndexCache::readSnapshot(std::span<const StoredLayer> layers, LoadMode loadMode) {
  const Result<File> directory = openCacheDirectory(directoryPath_);
  if (!directory)
    return std::unexpected(directory.error());
  // Open every segment before reading any, because a concurrent writer may unlink the newer ones.
  std::vector<File> files;
  for (const StoredLayer &layer : layers) {
    Result<File> file = directory->openChild(getLayerFileName(layer).c_str(), O_RDONLY);
    if (!file)
      return std::unexpected(file.error());
    files.push_back(std::move(*file));
  }
  std::vector<Layer> loadedLayers;
  for (const auto &[layer, file] : std::views::zip(layers, files)) {
    auto segment =
        readSegment(file, layer.segment, loadMode, threadCount_, makeDiskTextLoader(root_));
    if (!segment)
      return std::unexpected(segment.error());
    storedSegments_[*segment] = layer.segment;
    loadedLayers.push_back({std::move(*segment), layer.hidden});
  }
  return Snapshot(std::move(loadedLayers));
}

Result<Checksum> IndexCache::storeSegment(const File &directory,
                                          const std::shared_ptr<const Segment> &segment) {
  if (const auto stored = storedSegments_.find(segment); stored != storedSegments_.end()) {
    const Checksum checksum = stored->second;
    const Result<FileStatus> status =
        directory.getChildStatus(getSegmentFileName(checksum.hash).c_str(), Symlinks::Follow);
    if (status && std::cmp_equal(status->st_size, checksum.size))
      return checksum;
  }
  return createTemporaryFile(directory)
      .and_then([&](const File &file) { return writeSegment(file, *segment, threadCount_); })
      .and_then([&](Checksum checksum) {
        return directory.renameChild(temporaryFileName, getSegmentFileName(checksum.hash).c_str())
            .transform([&] { return storedSegments_[segment] = checksum; });
      });
}

Result<> IndexCache::writeFiles(const File &directory, const Snapshot &snapshot,
                                const DirectoryCache &directories) {
  std::vector<StoredLayer> layers;
  for (const Layer &layer : snapshot.getLayers()) {
    const Result<Checksum> checksum = storeSegment(directory, layer.segment);
    if (!checksum)
      return std::unexpected(checksum.error());
    layers.push_back({*checksum, layer.hidden});
  }
  return createTemporaryFile(directory)
      .and_then([&](const File &file) {
        return file.writeAt(encodeManifest(layers, directories, cacheKey_), 0);
      })
      .and_then([&] { return directory.renameChild(temporaryFileName, manifestFileName); })
      .transform([&] { removeUnusedSegments(directory, layers); });
}

Result<> IndexCache::writeSnapshot(const Snapshot &snapshot, const DirectoryCache &directories) {
  std::erase_if(storedSegments_, [](const auto &entry) { return entry.first.expired(); });
  return lockCacheDirectory(directoryPath_, root_).and_then([&](const File &directory) {
    Result<> result = writeFiles(directory, snapshot, directories);
    if (!result)
      std::ignore = directory.removeChild(temporaryFileName);
    return result;
  });
}

} // namespace tracelsp
