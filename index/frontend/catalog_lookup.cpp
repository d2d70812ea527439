#include "index/frontend/catalog_lookup.h"

#include "index/support/string_search.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <functional>

namespace tracelsp {
namespace {

constexpr char contextSeparator = '\x04';

} // namespace

PathDistance getPathDistance(std::string_view path, std::string_view sourcePath) {
  const size_t commonSize = std::ranges::mismatch(path, sourcePath).in1 - path.begin();
  const auto sharedSize = static_cast<ptrdiff_t>(getDirectory(path.substr(0, commonSize)).size());
  return {path != sourcePath, -sharedSize, std::ranges::count(path, '/'), path};
}

std::string getTranslationScopeName(std::string_view scope) {
  return std::string("<translations> ").append(scope);
}

std::string encodeLocaleAndContext(std::string_view locale, std::string_view context) {
  return context.empty() ? std::string(locale)
                         : std::string(locale).append(1, contextSeparator).append(context);
}

std::string_view getEntryLocale(const Definition &entry) {
  return llvm::StringRef(entry.getString(entry.record->condition)).split(contextSeparator).first;
}

std::string_view getEntryContext(const Definition &entry) {
  return llvm::StringRef(entry.getString(entry.record->condition)).split(contextSeparator).second;
}

std::vector<Definition> CatalogLookup::findAll(DefinitionKind kind, std::string_view name) {
  std::vector<Definition> entries;
  symbols_.find(dependencies_.emplace_back(hashDefinitionName(kind, name)), entries);
  std::erase_if(entries, [&](const Definition &entry) {
    return entry.record == nullptr || entry.getString(entry.record->name) != name;
  });
  return entries;
}

void CatalogLookup::keepNearestFiles(std::vector<Definition> &entries) const {
  std::ranges::sort(entries, [&](const Definition &left, const Definition &right) {
    if (const auto order = getEntryLocale(left) <=> getEntryLocale(right); order != 0)
      return order < 0;
    return left.file == right.file
               ? left.record < right.record
               : getPathDistance(left.file.path, path_) < getPathDistance(right.file.path, path_);
  });
  size_t keptCount = 0;
  for (const Definition &entry : entries)
    if (keptCount == 0 || entry.file == entries[keptCount - 1].file ||
        getEntryLocale(entry) != getEntryLocale(entries[keptCount - 1]))
      entries[keptCount++] = entry;
  entries.resize(keptCount);
}

std::vector<Definition> CatalogLookup::findKey(std::string_view key) {
  std::vector<Definition> entries = findAll(DefinitionKind::CatalogText, key);
  const auto isInCatalogFile = [](const Definition &entry) {
    return entry.record->kind == DefinitionKind::CatalogText;
  };
  if (std::ranges::any_of(entries, isInCatalogFile))
    std::erase_if(entries, std::not_fn(isInCatalogFile));
  keepNearestFiles(entries);
  return entries;
}

std::vector<Definition> CatalogLookup::findArrayRows(std::string_view name) {
  std::vector<Definition> rows = findAll(DefinitionKind::ArrayRow, name);
  std::erase_if(rows, [&](const Definition &row) {
    return getDirectory(row.file.path) != getDirectory(path_);
  });
  keepNearestFiles(rows);
  return rows;
}

std::vector<Definition> CatalogLookup::findTranslations(std::string_view text) {
  if (!hasTranslations())
    return {};
  std::vector<Definition> entries = findAll(DefinitionKind::Translation, text);
  std::erase_if(entries, [&](const Definition &entry) {
    return !std::ranges::contains(*translationFiles_, entry.file);
  });
  keepNearestFiles(entries);
  return entries;
}

void CatalogLookup::findFiles(std::string_view name, std::vector<SymbolFile> &files) {
  std::vector<Definition> found;
  symbols_.find(dependencies_.emplace_back(hashName(name)), found);
  for (const Definition &definition : found)
    if (definition.record == nullptr)
      files.push_back(definition.file);
}

bool CatalogLookup::hasStringKeys() {
  if (!hasStringKeys_) {
    std::vector<SymbolFile> files;
    findFiles(stringKeyScopeName, files);
    hasStringKeys_ = !files.empty();
  }
  return *hasStringKeys_;
}

bool CatalogLookup::hasTranslations() {
  if (!translationFiles_) {
    findFiles(getTranslationScopeName(getFileName(path_)), translationFiles_.emplace());
    for (std::string_view scope = path_; !scope.empty();) {
      scope = getDirectory(scope.substr(0, scope.size() - 1));
      findFiles(getTranslationScopeName(scope), *translationFiles_);
    }
  }
  return !translationFiles_->empty();
}

} // namespace tracelsp
