// The on-disk cache of one tree's index: one file for each segment, named by its checksum, and a
// manifest that lists them. An update adds a small segment and replaces the manifest; the large
// segment is not rewritten.
//
// Readers take no lock. Files are published by rename, the manifest last, and every byte is
// verified before use. After a crash, a full disk or corruption, a reader therefore finds either a
// complete index or none, and no fsync is needed.
#pragma once

#include "index/store/snapshot.h"
#include "index/workspace/cache/manifest.h"

#include <map>

namespace tracelsp {

/// Not thread-safe.
class IndexCache {
public:
  IndexCache(std::string root, uint64_t rulesHash, unsigned threadCount);

  const std::string &getDirectory() const { return directoryPath_; }

  /// Fails if the manifest is missing, corrupt, or from other rules or another build.
  Result<Manifest> readManifest() const;
  /// Loads the segments of `layers`. Fails if one is missing or corrupt.
  Result<Snapshot> readSnapshot(std::span<const StoredLayer> layers, LoadMode loadMode);

  Result<> writeSnapshot(const Snapshot &snapshot, const DirectoryCache &directories);

private:
  /// Writes `segment` unless its file already exists.
  Result<Checksum> storeSegment(const File &directory,
                                const std::shared_ptr<const Segment> &segment);
  Result<> writeFiles(const File &directory, const Snapshot &snapshot,
                      const DirectoryCache &directories);

  std::string root_;
  std::string directoryPath_;
  uint64_t cacheKey_;
  unsigned threadCount_;
  std::map<std::weak_ptr<const Segment>, Checksum, std::owner_less<>> storedSegments_;
};

} // namespace tracelsp
