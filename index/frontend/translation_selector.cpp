#include "index/frontend/translation_selector.h"

#include <algorithm>

namespace tracelsp {
namespace {

/// No language has more plural forms.
constexpr size_t maxPluralFormCount = 6;
constexpr size_t maxVariantCount = 512;

std::span<const Definition> findLocaleEntries(std::span<const Definition> entries,
                                              std::string_view locale) {
  return std::ranges::equal_range(entries, locale, {}, getEntryLocale);
}

} // namespace

void TranslationSelector::beginFile(CatalogLookup &catalogs) {
  catalogs_ = &catalogs;
  translationsByText_.clear();
}

void TranslationSelector::beginStatement(std::string_view source) {
  source_ = source;
  variants_.clear();
  selected_ = {};
}

void TranslationSelector::addVariant(TranslationVariant variant) {
  if (variants_.size() < maxVariantCount && !std::ranges::contains(variants_, variant))
    variants_.push_back(variant);
}

llvm::SmallVector<const Definition *, 4>
TranslationSelector::filterByContext(std::span<const Definition> entries) const {
  // A context that the statement names fits best. A macro may add one that it does not name.
  enum ContextFit : uint8_t { Unnamed, Absent, Named };
  llvm::SmallVector<const Definition *, 4> selected;
  ContextFit bestFit = Unnamed;
  for (const Definition &entry : entries) {
    const std::string_view context = getEntryContext(entry);
    const ContextFit fit = context.empty() ? Absent
                           : source_.contains(std::string("\"").append(context).append("\""))
                               ? Named
                               : Unnamed;
    if (fit > bestFit)
      selected.clear();
    bestFit = std::max(bestFit, fit);
    if (fit == bestFit && selected.size() < maxPluralFormCount)
      selected.push_back(&entry);
  }
  return selected;
}

void TranslationSelector::translateSuffix(std::string &text, size_t start) {
  if (catalogs_ == nullptr || !catalogs_->hasTranslations())
    return;
  const auto [cached, isNew] =
      translationsByText_.try_emplace(std::string_view(text).substr(start));
  if (isNew)
    cached->second = catalogs_->findTranslations(cached->first());
  std::span<const Definition> entries = cached->second;

  if (!selected_.locale.empty()) {
    const auto forms = filterByContext(findLocaleEntries(entries, selected_.locale));
    if (forms.empty())
      return;
    const Definition &form = *forms[std::min(selected_.formIndex, forms.size() - 1)];
    text.replace(start, std::string::npos, form.getString(form.record->text));
    return;
  }
  while (!entries.empty()) {
    const std::string_view locale = getEntryLocale(entries.front());
    const std::span<const Definition> localeEntries = findLocaleEntries(entries, locale);
    for (size_t form = 0, count = filterByContext(localeEntries).size(); form < count; ++form)
      addVariant({locale, form});
    entries = entries.subspan(localeEntries.size());
  }
}

std::span<const Definition>
TranslationSelector::selectEntries(std::span<const Definition> entries) {
  const std::span<const Definition> originals = findLocaleEntries(entries, {});
  if (originals.empty())
    return {};
  if (selected_.locale.empty())
    for (const Definition &translation : entries.subspan(originals.size()))
      addVariant({getEntryLocale(translation)});
  const std::span<const Definition> selected = findLocaleEntries(entries, selected_.locale);
  return selected.empty() ? originals : selected;
}

} // namespace tracelsp
