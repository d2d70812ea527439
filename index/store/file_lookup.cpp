#include "index/store/file_lookup.h"

#include "index/frontend/definition_table.h"
#include "index/support/string_search.h"

#include <algorithm>

namespace tracelsp {
namespace {

uint64_t makeLookupEntry(uint32_t nameHash, uint32_t fileIndex) {
  return (uint64_t{nameHash} << 32) | fileIndex;
}

std::vector<uint32_t> findFileIndices(std::span<const uint64_t> entries, std::string_view name) {
  const auto matches = std::ranges::equal_range(
      entries, hashName(name), {}, [](uint64_t entry) -> uint32_t { return entry >> 32; });
  std::vector<uint32_t> fileIndices;
  for (const uint64_t entry : matches)
    fileIndices.push_back(static_cast<uint32_t>(entry));
  return fileIndices;
}

} // namespace

std::vector<uint32_t> FileLookup::findByFileName(std::string_view fileName) const {
  std::call_once(fileNames_.buildOnce, [&] {
    for (uint32_t index = 0; index < files_.size(); ++index)
      fileNames_.entries.push_back(
          makeLookupEntry(hashName(getFileName(files_[index].path)), index));
    std::ranges::sort(fileNames_.entries);
  });
  return findFileIndices(fileNames_.entries, fileName);
}

std::vector<uint32_t> FileLookup::findByDeclaredName(std::string_view name) const {
  std::call_once(declaredNames_.buildOnce, [&] {
    for (uint32_t index = 0; index < files_.size(); ++index)
      for (const uint32_t hash : DefinitionTable(files_[index].definitions).getDeclaredNameHashes())
        declaredNames_.entries.push_back(makeLookupEntry(hash, index));
    std::ranges::sort(declaredNames_.entries);
  });
  return findFileIndices(declaredNames_.entries, name);
}

} // namespace tracelsp
