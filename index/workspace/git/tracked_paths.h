// The paths in git's index (see gitformat-index(5)). Ignore patterns do not apply to them.
#pragma once

#include "index/support/blob.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

class TrackedPaths {
public:
  /// Returns the bytes of the file `name` in the git directory; empty if it cannot be read.
  using GitFileReader = llvm::function_ref<std::string(std::string_view name)>;

  static constexpr size_t maxIndexSize = size_t{1} << 30;

  TrackedPaths() = default;
  /// `hashSize` is 20, or 32 for SHA-256. A corrupt index yields the paths before the corruption.
  TrackedPaths(GitFileReader readGitFile, size_t hashSize);

  /// Returns true if `path`, or any path below it, is tracked.
  bool contains(std::string_view path) const;

  struct Overlap {
    size_t pathCount = 0;
    size_t sharedPathCount = 0;
    bool hasIdenticalFile = false; ///< An empty file does not count.
  };
  /// Compares the files that `selectsPath` accepts with those at the same paths in `other`.
  Overlap measureOverlap(const TrackedPaths &other,
                         llvm::function_ref<bool(std::string_view path)> selectsPath) const;

  /// For `core.ignoreCase`; `contains` then requires a lower-case argument.
  void convertToLowerCase();

private:
  struct Entry {
    Slice path;
    uint32_t objectIdPrefix = 0;
  };

  std::string_view getPath(const Entry &entry) const { return entry.path.in(characters_); }
  /// Returns the first entry whose path is not less than `path`, or an empty one.
  Entry findLowerBound(std::string_view path) const;
  void sortPaths();
  /// Appends the paths in `index`. Returns the extensions that follow its entries.
  std::string_view parseEntries(std::string_view index, size_t hashSize);

  std::string characters_;
  std::vector<Entry> paths_; ///< Sorted by path.
};

} // namespace tracelsp
