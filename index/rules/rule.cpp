#include "index/rules/rule.h"

#include "index/support/string_search.h"

#include <algorithm>
#include <optional>

namespace tracelsp {
namespace {

/// Returns the rank of `text` among the terms of `option`, or nothing if it does not set `option`.
std::optional<uint16_t> getOptionRank(const OptionRule &option, llvm::StringRef text) {
  if (text == option.all)
    return UINT16_MAX;
  if (!text.consume_front(option.prefix))
    return std::nullopt;
  if (option.merge != MergeKind::Highest)
    return 0;
  if (const auto found = std::ranges::find(option.values, text); found != option.values.end())
    return found - option.values.begin();
  uint16_t number = 0;
  if (!option.values.empty() || text.getAsInteger(10, number))
    return std::nullopt;
  return number;
}

} // namespace

const CatalogRule *RuleSet::findCatalogRule(std::string_view fileName) const {
  for (const CatalogRule &rule : catalogs)
    for (const llvm::GlobPattern &pattern : rule.fileNames)
      if (pattern.match(fileName))
        return &rule;
  return nullptr;
}

std::string_view RuleSet::findEventPrefix(std::string_view callee) const {
  std::string_view longest;
  for (const std::string &prefix : eventPrefixes)
    if (prefix.size() > longest.size() && callee.starts_with(prefix))
      longest = prefix;
  return longest;
}

EnableTerm RuleSet::createEnableTerm(EnableKind kind, std::string_view text,
                                     std::string_view path) const {
  if (kind == EnableKind::Condition)
    return {kind, text};
  for (const OptionRule &option : options) {
    const auto rank = getOptionRank(option, text);
    if (!rank)
      continue;
    for (const auto &[fileName, flag] : option.replacements)
      if (fileName == getFileName(path))
        return {EnableKind::ProgramFlag, flag};
    return {kind, text, option.prefix, {*rank, option.merge, option.separator}};
  }
  return {kind, text};
}

} // namespace tracelsp
