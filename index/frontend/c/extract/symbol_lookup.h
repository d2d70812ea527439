// Looks up the definitions that are visible in one file, in this order: the file itself, its
// includes, its directory, the workspace.
#pragma once

#include "index/frontend/c/extract/symbol_cache.h"

#include <llvm/ADT/SmallVector.h>

namespace tracelsp {

enum class ScopeDistance : uint8_t { SameFile, Included, Directory, Workspace, Nowhere };

/// The definitions of a name in one file: `#if` branches or overloads.
struct LookupResult {
  ScopeDistance distance = ScopeDistance::Nowhere;
  std::span<const Definition> definitions;
};

class FileScope {
public:
  /// `localDefinitions` is `sortDefinitionsByHash(file)`.
  FileScope(SymbolCache &cache, SymbolFile file, std::span<const Definition> localDefinitions)
      : cache_(cache), file_(file), localDefinitions_(localDefinitions) {}

  SymbolCache &getCache() const { return cache_; }
  SymbolFile getFile() const { return file_; }

  /// Returns the definitions of `name` at `line`. `macroFile` defines the macro that uses `name`.
  LookupResult find(const SymbolEntry &name, uint32_t line, const SymbolFile *macroFile = nullptr);

  /// Like `find`, for a name that is rarely defined with a string literal: caches nothing for the
  /// others. Searches other files only if `searchesOtherFiles`, and returns no ambiguous result.
  std::span<const Definition> findTextDefinitions(std::string_view name, uint32_t line,
                                                  bool searchesOtherFiles);

  /// Looks up a per-file macro such as `pr_fmt` in this file and its includes only, skipping the
  /// default definition in the header of `rule`.
  LookupResult findSetting(const SymbolEntry &name, uint32_t line, const Rule &rule);

  /// Returns the hashes of the names and headers looked up in other files, with duplicates.
  std::vector<uint32_t> &getDependencies() { return dependencies_; }

private:
  std::span<const Definition> findLocal(std::string_view name, uint32_t hash, uint32_t line) const;
  LookupResult findInOtherFiles(const SymbolEntry &name, const Rule *skippedRule);
  void followIncludes();

  SymbolCache &cache_;
  SymbolFile file_;
  std::span<const Definition> localDefinitions_;
  /// The breadth-first index of each included header. Computed on first use.
  llvm::SmallDenseMap<const Blob *, unsigned, 64> included_;
  llvm::SmallVector<SymbolFile, 64> includedFiles_; ///< In the order of that index.
  llvm::SmallDenseMap<const SymbolEntry *, LookupResult, 32> lookups_;
  llvm::SmallDenseMap<const SymbolEntry *, LookupResult, 4> settings_;
  std::vector<uint32_t> dependencies_;
};

} // namespace tracelsp
