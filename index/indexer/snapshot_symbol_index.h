// The symbols that front ends see during an update.
#pragma once

#include "index/frontend/symbol_index.h"
#include "index/store/snapshot.h"

namespace tracelsp {

/// Combines the newly scanned files with the unchanged ones. All arguments must outlive it.
class SnapshotSymbolIndex final : public SymbolIndex {
public:
  /// `scannedSymbols` is the symbol table of `scannedFiles`.
  SnapshotSymbolIndex(const Snapshot &unchanged, std::span<const IndexedFile> scannedFiles,
                      const Blob &scannedSymbols)
      : unchanged_(unchanged), scannedFiles_(scannedFiles), scannedSymbols_(scannedSymbols) {}

  void find(uint32_t hash, std::vector<Definition> &found) const override;

private:
  const Snapshot &unchanged_;
  std::span<const IndexedFile> scannedFiles_;
  const Blob &scannedSymbols_;
};

} // namespace tracelsp
