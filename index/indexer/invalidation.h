// Determines which files must be extracted again after a definition or an include has changed.
#pragma once

#include "index/model/indexed_file.h"

#include <vector>

namespace tracelsp {

/// Appends the hashes of the names whose meaning differs between two versions of a file's
/// `DefinitionTable`. The table of a missing file is the empty blob.
void appendChangedNames(const Blob &before, const Blob &after, std::vector<uint32_t> &nameHashes);

/// Returns true if the extraction of `file` looked up one of `nameHashes`, which are sorted.
bool dependsOnAny(const IndexedFile &file, std::span<const uint32_t> nameHashes);

} // namespace tracelsp
