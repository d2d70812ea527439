// The index of a tree's on-disk state, updated on request.
#pragma once

#include "index/indexer/incremental_update.h"
#include "index/rules/config.h"
#include "index/workspace/cache/index_cache.h"
#include "index/workspace/listing.h"

namespace tracelsp {

/// Not thread-safe.
class Workspace {
public:
  struct Options {
    std::string root; ///< Absolute.
    bool useCache = true;
    LoadMode loadMode = LoadMode::Copy;
    UpdateOptions update;
  };

  struct RefreshResult {
    size_t filesRead = 0;
    bool hasNewSnapshot = false;
  };

  /// The snapshot is empty until the first `refresh`.
  explicit Workspace(Options options);

  /// Reloads the configuration, compares the stamp of every source file, and indexes the changed
  /// ones. The first call starts from the cache. Returns nothing only if it was cancelled.
  std::optional<RefreshResult> refresh();
  /// Writes the cache if it is out of date.
  Result<> save();

  const Snapshot &getSnapshot() const { return snapshot_; }
  const Config &getConfig() const { return config_; }
  /// Returns the listing of the last `refresh`.
  const Listing &getListing() const { return listing_; }
  /// Returns an empty string if the cache is disabled.
  std::string getCacheDirectory() const { return cache_ ? cache_->getDirectory() : std::string(); }

private:
  /// Returns true if the rules changed, so that the index must be rebuilt.
  bool reloadConfig();
  void updateListing(bool readStamps);
  void loadCacheAndListing();
  void updateDirectoryCache();

  Options options_;
  Config config_;
  std::optional<IndexCache> cache_;
  Snapshot snapshot_;
  Listing listing_;
  DirectoryCache directoryCache_;
  bool isCacheStale_ = false;
};

} // namespace tracelsp
