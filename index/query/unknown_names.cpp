#include "index/query/unknown_names.h"

#include "index/query/filter.h"
#include "index/support/string_search.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace tracelsp {
namespace {

std::string_view getTermField(const Message &message, TermField field) {
  switch (field) {
  case TermField::Path:
    return message.getPath();
  case TermField::Category:
    return message.getCategory();
  case TermField::Function:
    return message.getFunction();
  default:
    return message.getCallee();
  }
}

/// Returns each run of `count` consecutive components of `path`.
llvm::SmallVector<llvm::StringRef> getComponentRuns(llvm::StringRef path, size_t count) {
  llvm::SmallVector<llvm::StringRef> components;
  path.split(components, '/');
  llvm::SmallVector<llvm::StringRef> runs;
  for (size_t last = count - 1; last < components.size(); ++last)
    runs.emplace_back(components[last + 1 - count].begin(),
                      components[last].end() - components[last + 1 - count].begin());
  return runs;
}

} // namespace

std::optional<std::vector<std::string>> suggestForUnknownName(const Snapshot &snapshot,
                                                              const FilterTerm &term) {
  constexpr size_t maxSuggestionCount = 3;
  const bool isPath = term.field == TermField::Path;
  const auto getComparedPart = [&](std::string_view text) -> llvm::StringRef {
    return isPath || term.field == TermField::Category ? text : getLastComponent(text, ':');
  };
  const llvm::StringRef typed = getComparedPart(term.value);
  // Swapping two letters takes two edits.
  const unsigned maxDistance = std::max<size_t>(typed.size() > 2 ? 2 : 1, 1 + (typed.size() / 4));

  std::set<std::pair<unsigned, std::string_view>> suggestions;
  const auto addCandidate = [&](std::string_view candidate) {
    const llvm::StringRef part = getComparedPart(candidate);
    if (const unsigned distance = typed.edit_distance_insensitive(part, true, maxDistance);
        distance <= maxDistance)
      suggestions.emplace(distance, candidate);
    else if (part.contains_insensitive(typed))
      suggestions.emplace(maxDistance + part.size(), candidate);
  };
  std::string_view previous;
  for (const Message &message : listMessages(snapshot, {.levels = ~0ULL})) {
    if (isPath ? satisfiesPathTerms(message.getPath(), {&term, 1})
               : satisfiesTerms(message, {&term, 1}))
      return std::nullopt;
    const std::string_view name = getTermField(message, term.field);
    if (std::exchange(previous, name) == name || name.empty())
      continue;
    if (isPath)
      std::ranges::for_each(getComponentRuns(name, typed.count('/') + 1), addCandidate);
    else
      addCandidate(name);
  }
  std::vector<std::string> names;
  for (const auto &[distance, suggestion] : std::views::take(suggestions, maxSuggestionCount))
    names.emplace_back(suggestion);
  return names;
}

} // namespace tracelsp
