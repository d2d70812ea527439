#include "index/indexer/snapshot_symbol_index.h"

#include "index/store/symbol_table.h"

namespace tracelsp {

void SnapshotSymbolIndex::find(uint32_t hash, std::vector<Definition> &found) const {
  const auto searchTable = [&](const Blob &symbols, std::span<const IndexedFile> files,
                               const Layer &layer) {
    for (const SymbolTableEntry &entry : getSymbolBucket(symbols, hash)) {
      if (entry.hash != hash || !layer.isVisible(entry.file))
        continue;
      const IndexedFile &file = files[entry.file];
      found.push_back({{file.path, &file.definitions},
                       entry.definition == SymbolTableEntry::wholeFile
                           ? nullptr
                           : &DefinitionTable(file.definitions).getRecords()[entry.definition]});
    }
  };
  searchTable(scannedSymbols_, scannedFiles_, {});
  for (const Layer &layer : unchanged_.getLayers())
    searchTable(layer.segment->getTables().names, layer.segment->getFiles(), layer);
}

} // namespace tracelsp
