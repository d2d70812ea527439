#include "index/indexer/invalidation.h"

#include "index/frontend/definition_table.h"

#include <algorithm>

namespace tracelsp {
namespace {

/// The fields of a definition that its dependents can observe.
struct DefinitionContent {
  uint32_t nameHash;
  DefinitionKind kind;
  bool isExported;
  std::string_view text;
  std::string_view condition;
  CatalogDialect dialect;
  Level level;
  uint32_t textLine; ///< 0 unless a message can have it as its text location.

  bool operator==(const DefinitionContent &) const = default;
};

struct FileInterface {
  std::vector<DefinitionContent> definitions; ///< In source order.
  std::vector<std::string_view> includes;
  std::vector<uint32_t> includeNameHashes;

  bool operator==(const FileInterface &) const = default;
};

FileInterface readInterface(const Blob &blob) {
  const DefinitionTable table(blob);
  FileInterface result;
  for (const DefinitionRecord &record : table.getRecords()) {
    const std::string_view text = table.getString(record.text);
    const bool hasText = isKeyedText(record.kind) ||
                         (record.kind != DefinitionKind::Translation && text.contains('"'));
    result.definitions.push_back({record.nameHash, record.kind, record.isExported, text,
                                  table.getString(record.condition), record.dialect, record.level,
                                  hasText ? record.line : 0});
  }
  for (const Slice include : table.getIncludes())
    result.includes.push_back(table.getString(include));
  result.includeNameHashes.assign_range(table.getIncludeNameHashes());
  return result;
}

/// Sorts the exported definitions by name hash. Those of one name keep their source order, which
/// affects lookup.
std::vector<DefinitionContent> sortExports(std::vector<DefinitionContent> definitions) {
  std::erase_if(definitions, [](const DefinitionContent &content) { return !content.isExported; });
  std::ranges::stable_sort(definitions, {}, &DefinitionContent::nameHash);
  return definitions;
}

} // namespace

void appendChangedNames(const Blob &before, const Blob &after, std::vector<uint32_t> &nameHashes) {
  FileInterface previous = readInterface(before);
  FileInterface current = readInterface(after);
  if (previous == current)
    return;
  if (previous.includes != current.includes ||
      previous.includeNameHashes != current.includeNameHashes) {
    nameHashes.append_range(previous.includeNameHashes);
    nameHashes.append_range(current.includeNameHashes);
  }

  const std::array versions = {sortExports(std::move(previous.definitions)),
                               sortExports(std::move(current.definitions))};
  const auto findByHash = [](std::span<const DefinitionContent> exports, uint32_t hash) {
    return std::ranges::equal_range(exports, hash, {}, &DefinitionContent::nameHash);
  };
  for (std::span<const DefinitionContent> remaining : versions) {
    while (!remaining.empty()) {
      const uint32_t hash = remaining.front().nameHash;
      const auto sameName = findByHash(remaining, hash);
      if (std::ranges::any_of(sameName, dependsOnOwnFile, &DefinitionContent::kind) ||
          !std::ranges::equal(findByHash(versions[0], hash), findByHash(versions[1], hash)))
        nameHashes.push_back(hash);
      remaining = remaining.subspan(sameName.size());
    }
  }
}

bool dependsOnAny(const IndexedFile &file, std::span<const uint32_t> nameHashes) {
  auto dependencies = file.extracted.getArray<uint32_t>(ExtractedDependencies);
  if (dependencies.size() > nameHashes.size())
    std::swap(dependencies, nameHashes);
  return std::ranges::any_of(
      dependencies, [&](uint32_t hash) { return std::ranges::binary_search(nameHashes, hash); });
}

} // namespace tracelsp
