// Lists the source files of a tree in parallel. The recursive iterators of LLVM and the standard
// library are sequential, and cannot reuse the cached entries of an unchanged directory.
#pragma once

#include "index/rules/config.h"
#include "index/workspace/listing.h"

#include <atomic>

namespace tracelsp {

struct WalkOptions {
  /// If false, no source file is stat'ed, and each one counts as changed.
  bool readStamps = true;
  unsigned threadCount = 0;
  const std::atomic<bool> *cancelled = nullptr; ///< A cancelled walk returns a partial listing.
};

/// `root` is absolute. Symbolic links below it are not followed.
Listing walkTree(const std::string &root, const Config &config, const DirectoryCache &cache,
                 const WalkOptions &options);

} // namespace tracelsp
