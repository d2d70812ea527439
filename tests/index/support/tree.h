// Indexes source files that are given as strings.
#pragma once

#include "index/store/snapshot.h"

#include <map>

namespace tracelsp {

/// File contents by path. `.tracelsp.json` is read as the configuration.
using SourceTree = std::map<std::string, std::string>;

enum class IndexMode : uint8_t {
  OpenBuffer, ///< Sets `SourceFile::allFunctions`.
  Disk,
};

Snapshot indexTree(const SourceTree &tree, IndexMode mode = IndexMode::OpenBuffer);

/// Updates `previous`, the index of `before`, to the index of `after`.
Snapshot reindexTree(const Snapshot &previous, const SourceTree &before, const SourceTree &after,
                     IndexMode mode = IndexMode::OpenBuffer);

} // namespace tracelsp
