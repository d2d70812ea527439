#include "index/frontend/definition_table.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <utility>

namespace tracelsp {

uint32_t hashName(std::string_view name) {
  return static_cast<uint32_t>(llvm::xxh3_64bits(llvm::arrayRefFromStringRef(name)));
}

uint32_t hashDefinitionName(DefinitionKind kind, std::string_view name) {
  if (kind < DefinitionKind::CatalogText)
    return hashName(name);
  return hashName(name) + std::to_underlying(std::max(kind, DefinitionKind::ListText));
}

void DefinitionTableBuilder::addDefinition(const NewDefinition &definition) {
  records_.push_back({.nameHash = hashDefinitionName(definition.kind, definition.name),
                      .line = definition.line,
                      .name = append(strings_, definition.name),
                      .text = append(strings_, definition.text),
                      .condition = append(strings_, definition.condition),
                      .kind = definition.kind,
                      .isExported = definition.isExported,
                      .dialect = definition.dialect,
                      .level = definition.level});
}

void DefinitionTableBuilder::clear() {
  records_.clear();
  strings_.clear();
  includes_.clear();
  includeNameHashes_.clear();
  declaredNameHashes_.clear();
}

Blob DefinitionTableBuilder::buildBlob() {
  if (records_.empty() && includes_.empty() && includeNameHashes_.empty() &&
      declaredNameHashes_.empty())
    return {};
  std::ranges::sort(declaredNameHashes_);
  declaredNameHashes_.erase(std::ranges::unique(declaredNameHashes_).begin(),
                            declaredNameHashes_.end());
  return Blob::pack({getBytes(records_), strings_, getBytes(includes_),
                     getBytes(includeNameHashes_), getBytes(declaredNameHashes_)});
}

} // namespace tracelsp
