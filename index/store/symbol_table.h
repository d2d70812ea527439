// A segment's hash table from names to its exported definitions and includable files.
#pragma once

#include "index/model/indexed_file.h"

namespace tracelsp {

struct SymbolTableEntry {
  /// The value of `definition` if the name is that of the file itself.
  static constexpr uint32_t wholeFile = UINT32_MAX;

  uint32_t hash = 0;
  uint32_t file = 0;
  uint32_t definition = wholeFile; ///< An index in the file's `DefinitionTable`.
};

/// Reads only the files' definitions, so it can run before their messages are extracted.
Blob buildSymbolTable(std::span<const IndexedFile> files);

/// Returns the bucket for `hash`, in file order. It may also hold entries with other hashes.
std::span<const SymbolTableEntry> getSymbolBucket(const Blob &table, uint32_t hash);

} // namespace tracelsp
