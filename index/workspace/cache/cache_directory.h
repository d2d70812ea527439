// The location, locking and eviction of cache directories:
//
//   $XDG_CACHE_HOME/tracelsp/<hash of the root>-<build ID>/
//
// Each build has its own directory, so that an editor's bundled server and another version in the
// shell do not invalidate each other's cache.
#pragma once

#include "index/support/file.h"

#include <cstdint>

namespace tracelsp {

inline constexpr const char *manifestFileName = "manifest";
/// The file being written. One name suffices, because a cache has one writer at a time.
inline constexpr const char *temporaryFileName = "temporary";

std::string getSegmentFileName(uint64_t hash);
bool isSegmentFileName(std::string_view name);

/// Returns the cache directory for `root`, or an empty string if the user has no cache home.
std::string getCacheDirectory(const std::string &root);

/// Fails unless the current user owns the directory. Removes group and other permissions.
Result<File> openCacheDirectory(const std::string &path);

/// Creates the directory if necessary, and locks it until the result is destroyed. Fails without
/// blocking if another process holds the lock.
Result<File> lockCacheDirectory(const std::string &path, const std::string &root);

/// Removes the caches of roots that no longer exist, and all but the most recent builds' caches of
/// other roots. Deletes only files that tracelsp wrote.
void clearStaleCaches();

} // namespace tracelsp
