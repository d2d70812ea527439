#include "index/query/search_terms.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

namespace tracelsp {
namespace {

struct TermKey {
  std::string_view spelling;
  std::optional<TermField> field;
};

constexpr auto termKeys = std::to_array<TermKey>({{"level:", std::nullopt},
                                                  {"path:", TermField::Path},
                                                  {"category:", TermField::Category},
                                                  {"function:", TermField::Function},
                                                  {"callee:", TermField::Callee},
                                                  {"value:", TermField::Value}});

/// If `text` starts with a term, removes and returns it.
std::optional<SearchTerm> consumeTerm(llvm::StringRef &text) {
  llvm::StringRef rest = text;
  const bool isNegated = rest.consume_front("-");
  const auto *key = std::ranges::find_if(
      termKeys, [&](const TermKey &candidate) { return rest.starts_with(candidate.spelling); });
  if (key == termKeys.end())
    return std::nullopt;
  rest = rest.drop_front(key->spelling.size());
  llvm::StringRef value = consumeTermValue(rest);
  if ((key->field == TermField::Function || key->field == TermField::Callee) &&
      !value.ends_with("operator()"))
    value.consume_back("()");
  if (value.empty() || (!key->field && !parseLevelTerm(value)))
    return std::nullopt;
  text = rest;
  return SearchTerm{key->spelling, key->field, value.str(), isNegated};
}

} // namespace

llvm::StringRef consumeTermValue(llvm::StringRef &text) {
  const size_t close = text.starts_with("\"") ? text.find('"', 1) : llvm::StringRef::npos;
  const bool isQuoted = close != llvm::StringRef::npos &&
                        (close + 1 == text.size() || llvm::isSpace(text[close + 1]));
  const llvm::StringRef value = isQuoted ? text.slice(1, close) : text.take_until(llvm::isSpace);
  text = text.drop_front(isQuoted ? close + 1 : value.size());
  return value.trim();
}

ParsedQuery parseSearchTerms(std::string_view query) {
  ParsedQuery parsed;
  for (llvm::StringRef rest = query; !rest.empty();) {
    const llvm::StringRef separator = rest.take_while(llvm::isSpace);
    rest = rest.drop_front(separator.size());
    if (std::optional<SearchTerm> term = consumeTerm(rest)) {
      parsed.terms.push_back(std::move(*term));
      continue;
    }
    const llvm::StringRef word = rest.take_until(llvm::isSpace);
    rest = rest.drop_front(word.size());
    if (!parsed.text.empty() || parsed.terms.empty())
      parsed.text += separator;
    parsed.text += word;
  }
  return parsed;
}

void addTerms(std::span<const SearchTerm> terms, Filter &filter) {
  std::bitset<levelCount> selectedLevels;
  for (const SearchTerm &term : terms) {
    if (term.field)
      filter.terms.push_back({*term.field, term.value, term.isNegated});
    else if (term.isNegated)
      filter.levels &= ~parseLevelTerm(term.value).value_or(0);
    else
      selectedLevels |= parseLevelTerm(term.value).value_or(0);
    filter.includesAssertions |= term.field == TermField::Callee && !term.isNegated;
  }
  if (selectedLevels.any())
    filter.levels &= selectedLevels;
}

std::optional<std::bitset<levelCount>> parseLevelTerm(llvm::StringRef value) {
  std::bitset<levelCount> levels;
  if (value == "all")
    return levels.set();
  for (llvm::StringRef name : llvm::split(value, ',')) {
    const bool includesMoreSevere = name.consume_back("+");
    const std::optional<Level> level =
        name.equals_insensitive("warn") ? Level::Warning : parseLevel(name.lower());
    if (!level)
      return std::nullopt;
    const Level last = includesMoreSevere && isLogLevel(*level) ? Level::Fatal : *level;
    for (auto index = static_cast<size_t>(*level); index <= static_cast<size_t>(last); ++index)
      levels.set(index);
  }
  return levels;
}

} // namespace tracelsp
