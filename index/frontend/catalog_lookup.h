// Finds the catalog entries and translations that apply to one source file, in any language.
#pragma once

#include "index/frontend/symbol_index.h"

#include <optional>
#include <tuple>

namespace tracelsp {

/// The include name that each catalog with string keys exports.
inline constexpr std::string_view stringKeyScopeName = "<string keys>";

/// Returns the include name that a gettext file exports if it applies to `scope`: a directory with
/// its trailing `/`, or a file name.
std::string getTranslationScopeName(std::string_view scope);

/// Smaller for a path nearer to a source file. Equal only for equal paths.
using PathDistance = std::tuple<bool, ptrdiff_t, ptrdiff_t, std::string_view>;
PathDistance getPathDistance(std::string_view path, std::string_view sourcePath);

/// Returns the `DefinitionRecord::condition` of a catalog entry.
std::string encodeLocaleAndContext(std::string_view locale, std::string_view context);
/// Returns the locale of a catalog entry; empty for an original.
std::string_view getEntryLocale(const Definition &entry);
std::string_view getEntryContext(const Definition &entry);

class CatalogLookup {
public:
  /// Looks up names for the file `path`, and appends their hashes to `dependencies`.
  CatalogLookup(const SymbolIndex &symbols, std::string_view path,
                std::vector<uint32_t> &dependencies)
      : symbols_(symbols), path_(path), dependencies_(dependencies) {}

  /// Returns the entries of `key` in catalog files or, if it has none, in source tables: a table
  /// is usually generated from the file.
  std::vector<Definition> findKey(std::string_view key);
  /// Returns the designated rows of the array `name`, if it is in the file's directory.
  std::vector<Definition> findArrayRows(std::string_view name);
  /// Returns the translations of `text` in the gettext files that apply to this file.
  std::vector<Definition> findTranslations(std::string_view text);

  /// Returns true if any catalog has keys that code spells as string literals.
  bool hasStringKeys();
  /// Returns true if any gettext file applies to this file.
  bool hasTranslations();

private:
  /// Appends the files that export the include name `name`.
  void findFiles(std::string_view name, std::vector<SymbolFile> &files);
  /// Returns the entries named `name` whose kind is in the same namespace as `kind`.
  std::vector<Definition> findAll(DefinitionKind kind, std::string_view name);
  /// Sorts `entries` by locale and source order, and keeps only the nearest file of each locale.
  void keepNearestFiles(std::vector<Definition> &entries) const;

  const SymbolIndex &symbols_;
  std::string_view path_;
  std::vector<uint32_t> &dependencies_;
  std::optional<bool> hasStringKeys_;
  std::optional<std::vector<SymbolFile>> translationFiles_; ///< Those that apply to this file.
};

} // namespace tracelsp
