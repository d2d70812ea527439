// The manifest lists the contents of a cache. It is one blob, followed by the blob's hash combined
// with the cache key.
#pragma once

#include "index/workspace/cache/checked_file.h"
#include "index/workspace/directory_entries.h"

#include <vector>

namespace tracelsp {

struct StoredLayer {
  Checksum segment; ///< The hash is also the segment's file name.
  std::vector<bool> hidden;
};

struct Manifest {
  std::vector<StoredLayer> layers;
  DirectoryCache directories;
};

/// `cacheKey` is a hash of every input of the index except the sources.
std::string encodeManifest(std::span<const StoredLayer> layers, const DirectoryCache &directories,
                           uint64_t cacheKey);
/// Fails if `bytes` are corrupt or were encoded with another `cacheKey`.
Result<Manifest> decodeManifest(const std::string &bytes, uint64_t cacheKey);

} // namespace tracelsp
