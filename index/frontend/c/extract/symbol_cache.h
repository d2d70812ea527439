// Per-thread cache of the symbols, includes, parsed macros and wrapper summaries of a workspace.
#pragma once

#include "index/frontend/c/extract/nearest_path.h"
#include "index/frontend/c/extract/parsed_macro.h"
#include "index/frontend/symbol_index.h"
#include "index/rules/level_inference.h"
#include "index/rules/rule.h"

#include <llvm/ADT/DenseMap.h>

#include <unordered_map>

namespace tracelsp {

struct SymbolEntry {
  std::string_view text;
  uint32_t hash = 0;
  NameHint hint;
  bool isEvent = false; ///< Starts with the prefix of an event rule.
  std::span<const NamedRule> rules;
  std::vector<Definition> exported; ///< By path, then in source order.
  /// `exported`, grouped by file. The last `stubs` files contain only stubs or test doubles.
  std::vector<std::span<const Definition>> files;
  size_t stubs = 0;
  std::vector<const Rule *> matchedRules; ///< The rules that match one of `exported`.

  /// Returns the element of `files` that is in `file`; empty if there is none.
  std::span<const Definition> findInFile(SymbolFile file) const;

  /// Returns the first of `rules` of this kind, whatever its scope.
  const Rule *findRule(RuleKind kind) const {
    for (const NamedRule &named : rules)
      if (named.rule->kind == kind)
        return named.rule;
    return nullptr;
  }
};

struct ResolvedInclude {
  uint32_t hash = 0; ///< The hash of the file name, without its directory.
  bool isQuoted = false;
  SymbolFile header; ///< The nearest match; `definitions` is null if there is none.
};

/// The result of analyzing a function that has a format parameter.
struct WrapperSummary {
  std::vector<Rule> rules; ///< One for each parameter that the function prints.
  /// Set if the function has no variadic parameter, and so prints its arguments as they are.
  std::optional<size_t> fixedParameterCount;
  std::vector<uint32_t> names; ///< The hashes of the names that the analysis looked up.
  bool hasCycle = false;       ///< If true, valid only outside another wrapper's analysis.
};

/// Returns true if `definition` satisfies the `definedIn` or `definedWith` of `rule`.
bool matchesDefinition(const Rule &rule, const Definition &definition);

/// Returns the definitions of `file`, sorted by name hash and then by source order.
std::vector<Definition> sortDefinitionsByHash(SymbolFile file);

class SymbolCache {
public:
  SymbolCache(const RuleSet &rules, const SymbolIndex &symbolIndex)
      : rules_(rules), symbolIndex_(symbolIndex) {}

  const RuleSet &getRules() const { return rules_; }
  const SymbolIndex &getSymbolIndex() const { return symbolIndex_; }

  NearestPathFinder &getPathFinder() { return pathFinder_; }

  // Returned references are valid for the lifetime of the cache.
  const SymbolEntry &getSymbol(std::string_view text);
  /// Returns true if another file defines `name` with a string literal. Adds no `SymbolEntry`.
  bool hasExportedText(std::string_view name, uint32_t hash);
  const ParsedMacro &getMacro(const Definition &definition);
  /// Returns true if `definition` is a macro or a function that does nothing.
  bool isStub(const Definition &definition);
  std::span<const ResolvedInclude> getIncludes(SymbolFile file);
  /// Returns the cached result of `sortDefinitionsByHash`.
  std::span<const Definition> getSortedDefinitions(SymbolFile file);
  std::unique_ptr<WrapperSummary> &getWrapperSlot(const Definition &definition) {
    return wrappers_[definition.record];
  }

private:
  /// The headers that one `#include` spelling may refer to.
  struct IncludeCandidates {
    ResolvedInclude last; ///< The result for `lastDirectory`, which adjacent files share.
    std::string_view lastDirectory;
    std::vector<SymbolFile> headers; ///< Sorted by path.
  };

  void groupByFile(SymbolEntry &name);
  ResolvedInclude resolveInclude(std::string_view spelling, std::string_view directory);

  const RuleSet &rules_;
  const SymbolIndex &symbolIndex_;
  NearestPathFinder pathFinder_;
  std::vector<Definition> foundDefinitions_;
  /// By name hash, which is widened because `DenseMap` reserves the two largest keys.
  llvm::DenseMap<uint64_t, bool> isHashWithText_;
  llvm::StringMap<SymbolEntry, llvm::BumpPtrAllocator> names_;
  llvm::StringMap<IncludeCandidates, llvm::BumpPtrAllocator> includes_;
  llvm::DenseMap<const Blob *, std::span<const ResolvedInclude>> includeLists_;
  llvm::BumpPtrAllocator includeMemory_;
  llvm::DenseMap<const Blob *, std::vector<Definition>> definitions_;
  llvm::DenseMap<const DefinitionRecord *, std::unique_ptr<ParsedMacro>> macros_;
  std::unordered_map<const DefinitionRecord *, std::unique_ptr<WrapperSummary>> wrappers_;
};

} // namespace tracelsp
