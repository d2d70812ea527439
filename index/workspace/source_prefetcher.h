// Overlaps disk reads with scanning when the page cache is cold. Without it, each worker waits for
// one small read at a time.
#pragma once

#include "index/support/file.h"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace tracelsp {

class SourcePrefetcher {
public:
  /// The paths are tested in groups of this size: a warm page cache costs one open(2) for each.
  static constexpr size_t groupSize = 64;
  /// The number of files by which the prefetch leads the readers.
  static constexpr size_t lookahead = 4 * groupSize;

  /// `paths` are relative to `root`, in the approximate order in which they will be read.
  SourcePrefetcher(const std::string &root, std::span<const std::string> paths);

  /// Call this before each read, from any thread, with the number of earlier reads. Starts
  /// asynchronous reads of later files, and returns their number.
  size_t prefetchAhead(size_t readCount) const;

private:
  Result<File> openSource(const std::string &path) const;

  Result<File> root_;
  std::vector<std::string> paths_; ///< Without the first `lookahead`.
};

} // namespace tracelsp
