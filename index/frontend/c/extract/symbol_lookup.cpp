#include "index/frontend/c/extract/symbol_lookup.h"

#include "index/frontend/c/extract/nearest_path.h"

#include <algorithm>

namespace tracelsp {
namespace {

/// Transitive includes beyond this count rarely affect a lookup.
constexpr size_t maxIncludedHeaderCount = 96;

/// A definition outside the followed includes is more likely in a public header.
constexpr ptrdiff_t privateHeaderPenalty = 3;

uint32_t getNameHash(const Definition &definition) {
  return definition.record->nameHash;
}

std::string_view getPath(std::span<const Definition> file) {
  return file.front().file.path;
}

} // namespace

std::span<const Definition> FileScope::findLocal(std::string_view name, uint32_t hash,
                                                 uint32_t line) const {
  const std::span<const Definition> all =
      std::ranges::equal_range(localDefinitions_, hash, {}, getNameHash);
  if (all.empty() || all.front().getString(all.front().record->name) != name)
    return {};
  const auto isFunction = [](const Definition &definition) {
    return definition.record->kind > DefinitionKind::Undefine;
  };
  constexpr size_t maxOverloadCount = 32;
  if (isFunction(all.front()) && isFunction(all.back()))
    return all.first(std::min(all.size(), maxOverloadCount));

  // Bounds the cost for a file that redefines one name many times.
  constexpr ptrdiff_t maxBranchCount = 8;
  const auto end = std::ranges::upper_bound(
      all, line, {}, [](const Definition &definition) { return definition.record->line; });
  auto begin = end;
  while (begin != all.begin() && end - begin < maxBranchCount &&
         begin[-1].record->kind != DefinitionKind::Undefine)
    --begin;
  return {begin, end};
}

void FileScope::followIncludes() {
  includedFiles_ = {file_};
  included_[file_.definitions] = 0;
  for (size_t next = 0;
       next < includedFiles_.size() && includedFiles_.size() < maxIncludedHeaderCount; ++next) {
    for (const ResolvedInclude &include : cache_.getIncludes(includedFiles_[next])) {
      if (next > 0 && !include.isQuoted)
        continue;
      const Blob *header = include.header.definitions;
      const bool isNew =
          header != nullptr && included_.try_emplace(header, includedFiles_.size()).second;
      if (isNew)
        includedFiles_.push_back(include.header);
      if (isNew || header == nullptr)
        dependencies_.push_back(include.hash);
    }
  }
}

LookupResult FileScope::findInOtherFiles(const SymbolEntry &name, const Rule *skippedRule) {
  dependencies_.push_back(name.hash);
  if (name.files.empty())
    return {};
  if (included_.empty())
    followIncludes();

  // The rule's header defines the name before another directory's `#ifndef` default is reached.
  const auto isDistantDefault = [&](std::span<const Definition> file) {
    return file.front().getString(file.front().record->condition) == name.text &&
           getDirectory(getPath(file)) != getDirectory(file_.path);
  };
  // A header's stub applies only to a build without the function that another file defines.
  const bool hasFunction =
      name.stubs < name.files.size() && name.files.front().front().isFunction();
  const auto isFunctionStub = [&](std::span<const Definition> file) {
    return hasFunction && std::ranges::all_of(file, [&](const Definition &definition) {
             return cache_.isStub(definition);
           });
  };
  LookupResult best;
  unsigned bestOrder = UINT32_MAX;
  // Searching from the shorter list keeps the cost independent of the number of definitions.
  llvm::SmallVector<std::span<const Definition>, 4> includedDefinitions;
  std::span<const std::span<const Definition>> candidates = name.files;
  if (name.files.size() > 16 * includedFiles_.size()) {
    for (const SymbolFile &header : includedFiles_)
      if (const std::span<const Definition> file = name.findInFile(header); !file.empty())
        includedDefinitions.push_back(file);
    candidates = includedDefinitions;
  }
  for (const std::span<const Definition> file : candidates) {
    const auto order = included_.find(file.front().file.definitions);
    if (order != included_.end() && order->second > 0 && order->second < bestOrder &&
        !isFunctionStub(file) &&
        (skippedRule == nullptr ||
         !(matchesDefinition(*skippedRule, file.front()) || isDistantDefault(file)))) {
      best = {ScopeDistance::Included, file};
      bestOrder = order->second;
    }
  }
  if (!best.definitions.empty() || skippedRule != nullptr)
    return best;

  std::span files = name.files;
  if (name.stubs < files.size())
    files = files.first(files.size() - name.stubs);
  const std::string_view directory = getDirectory(file_.path);
  const std::span<const Definition> file =
      cache_.getPathFinder().findNearest(files, directory, getPath, privateHeaderPenalty);
  return {getDirectory(getPath(file)) == directory ? ScopeDistance::Directory
                                                   : ScopeDistance::Workspace,
          file};
}

LookupResult FileScope::find(const SymbolEntry &name, uint32_t line, const SymbolFile *macroFile) {
  if (const auto definitions = findLocal(name.text, name.hash, line); !definitions.empty())
    return {ScopeDistance::SameFile, definitions};
  const auto [entry, isNew] = lookups_.try_emplace(&name);
  if (isNew)
    entry->second = findInOtherFiles(name, nullptr);
  if (macroFile != nullptr && entry->second.distance > ScopeDistance::Included)
    if (const std::span<const Definition> file = name.findInFile(*macroFile); !file.empty())
      return {ScopeDistance::Included, file};
  return entry->second;
}

std::span<const Definition> FileScope::findTextDefinitions(std::string_view name, uint32_t line,
                                                           bool searchesOtherFiles) {
  const uint32_t hash = hashName(name);
  if (const auto definitions = findLocal(name, hash, line);
      !definitions.empty() || !searchesOtherFiles)
    return definitions;
  dependencies_.push_back(hash);
  if (!cache_.hasExportedText(name, hash))
    return {};
  const SymbolEntry &symbol = cache_.getSymbol(name);
  const LookupResult lookup = find(symbol, line);
  if (lookup.distance > ScopeDistance::Included && symbol.files.size() > symbol.stubs + 1)
    return {};
  return lookup.definitions;
}

LookupResult FileScope::findSetting(const SymbolEntry &name, uint32_t line, const Rule &rule) {
  if (const auto definitions = findLocal(name.text, name.hash, line); !definitions.empty())
    return {ScopeDistance::SameFile, definitions};
  const auto [entry, isNew] = settings_.try_emplace(&name);
  if (isNew)
    entry->second = findInOtherFiles(name, &rule);
  return entry->second;
}

} // namespace tracelsp
