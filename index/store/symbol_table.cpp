#include "index/store/symbol_table.h"

#include "index/frontend/definition_table.h"

#include <bit>
#include <numeric>
#include <vector>

namespace tracelsp {

Blob buildSymbolTable(std::span<const IndexedFile> files) {
  std::vector<SymbolTableEntry> entries;
  for (uint32_t file = 0; file < files.size(); ++file) {
    const DefinitionTable definitions(files[file].definitions);
    for (const uint32_t hash : definitions.getIncludeNameHashes())
      entries.push_back({hash, file});
    const auto records = definitions.getRecords();
    for (uint32_t index = 0; index < records.size(); ++index)
      if (records[index].isExported)
        entries.push_back({records[index].nameHash, file, index});
  }

  const size_t mask = std::bit_ceil((entries.size() / 4) + 1) - 1;
  std::vector<uint32_t> starts(mask + 2);
  for (const SymbolTableEntry &entry : entries)
    ++starts[(entry.hash & mask) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<uint32_t> next = starts;
  std::vector<SymbolTableEntry> sorted(entries.size());
  for (const SymbolTableEntry &entry : entries)
    sorted[next[entry.hash & mask]++] = entry;
  return Blob::pack({getBytes(starts), getBytes(sorted)});
}

std::span<const SymbolTableEntry> getSymbolBucket(const Blob &table, uint32_t hash) {
  const auto starts = table.getArray<uint32_t>(0);
  const size_t bucket = hash & (starts.size() - 2);
  return table.getArray<SymbolTableEntry>(1).subspan(starts[bucket],
                                                     starts[bucket + 1] - starts[bucket]);
}

} // namespace tracelsp
