// Finds the files of a segment by file name, or by a function or scope name that they declare.
// Only log lines that name a location need these tables, so each is built on first use.
#pragma once

#include "index/model/indexed_file.h"

#include <mutex>
#include <span>
#include <vector>

namespace tracelsp {

/// Thread-safe. Results are ascending indices in `files`, and may include hash collisions.
class FileLookup {
public:
  explicit FileLookup(std::span<const IndexedFile> files) : files_(files) {}

  /// `fileName` is the last component of a path.
  std::vector<uint32_t> findByFileName(std::string_view fileName) const;
  /// See `DefinitionTable::getDeclaredNameHashes`.
  std::vector<uint32_t> findByDeclaredName(std::string_view name) const;

private:
  struct LazyTable {
    std::once_flag buildOnce;
    std::vector<uint64_t>
        entries; ///< Sorted; a name hash in the high half, a file in the low half.
  };

  std::span<const IndexedFile> files_;
  mutable LazyTable fileNames_;
  mutable LazyTable declaredNames_;
};

} // namespace tracelsp
