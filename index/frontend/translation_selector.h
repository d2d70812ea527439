// Substitutes translations while a statement is extracted. The first extraction uses the original
// texts and collects the available variants; the front end then repeats it once for each variant.
#pragma once

#include "index/frontend/catalog_lookup.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

namespace tracelsp {

struct TranslationVariant {
  std::string_view locale; ///< Empty for the original texts.
  size_t formIndex = 0;    ///< Selects among the plural forms of one text.

  bool operator==(const TranslationVariant &) const = default;
};

class TranslationSelector {
public:
  /// `catalogs` must be valid until the next call. Before the first call, nothing is translated.
  void beginFile(CatalogLookup &catalogs);
  /// Selects the original texts. `source` is the statement's text, which may name a `msgctxt`.
  void beginStatement(std::string_view source);
  /// Returns the variants that the texts of the current statement have.
  std::vector<TranslationVariant> takeVariants() { return std::move(variants_); }
  void selectVariant(TranslationVariant variant) { selected_ = variant; }
  std::string_view getLocale() const { return selected_.locale; }

  /// Replaces the end of `text`, from `start` on, with its gettext translation if it has one.
  void translateSuffix(std::string &text, size_t start);

  /// Returns the entries of the selected locale, or else the originals. `entries` are those of one
  /// key, sorted by locale.
  std::span<const Definition> selectEntries(std::span<const Definition> entries);

private:
  /// Returns those of `entries`, which have one locale, whose context fits the statement.
  llvm::SmallVector<const Definition *, 4>
  filterByContext(std::span<const Definition> entries) const;
  void addVariant(TranslationVariant variant);

  CatalogLookup *catalogs_ = nullptr;
  llvm::StringMap<std::vector<Definition>> translationsByText_;
  std::string_view source_;
  std::vector<TranslationVariant> variants_;
  TranslationVariant selected_;
};

} // namespace tracelsp
