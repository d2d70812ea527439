#include "server/render/empty_reasons.h"

#include "index/query/filter.h"
#include "index/query/unknown_names.h"
#include "index/workspace/skipped_sources.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <format>
#include <utility>

namespace tracelsp {
namespace {

constexpr auto namedTermFields =
    std::to_array<std::pair<TermField, std::string_view>>({{TermField::Function, "function"},
                                                           {TermField::Category, "category"},
                                                           {TermField::Callee, "callee"},
                                                           {TermField::Path, "path"}});

std::string formatSuggestions(const std::vector<std::string> &names) {
  return names.empty() ? "" : "; similar names: " + llvm::join(names, ", ");
}

} // namespace

std::vector<std::string> formatUnknownNames(const Snapshot &snapshot,
                                            std::span<const FilterTerm> terms) {
  std::vector<std::string> reasons;
  for (const FilterTerm &term : terms) {
    const auto *const field = std::ranges::find(namedTermFields, term.field,
                                                &std::pair<TermField, std::string_view>::first);
    if (term.isNegated || field == namedTermFields.end())
      continue;
    if (const auto suggestions = suggestForUnknownName(snapshot, term))
      reasons.push_back(std::format("no message has the {} '{}'{}", field->second, term.value,
                                    formatSuggestions(*suggestions)));
  }
  return reasons;
}

std::vector<std::string> formatUnknownLocations(const Snapshot &snapshot,
                                                std::span<const LocationPattern> locations) {
  std::vector<std::string> reasons;
  for (const LocationPattern &location : locations) {
    if (location.path.empty() ||
        std::ranges::any_of(
            listMessages(snapshot, {.levels = ~0ULL, .includesAssertions = true}),
            [&](const Message &message) { return location.matchesMessage(message); }))
      continue;
    const auto suggestions = suggestForUnknownName(snapshot, {TermField::Path, location.path});
    reasons.push_back(std::format("no message is at '{}{}'{}", location.path,
                                  location.line != 0 ? std::format(":{}", location.line) : "",
                                  suggestions ? formatSuggestions(*suggestions) : ""));
  }
  return reasons;
}

bool hasPathTerm(std::span<const FilterTerm> terms) {
  return std::ranges::contains(terms, TermField::Path, &FilterTerm::field);
}

bool hasIndexedFile(const Snapshot &snapshot) {
  return std::ranges::contains(snapshot.getFiles(), SkipReason::None, &IndexedFile::skip);
}

std::string formatUnindexedRoot(std::string_view root) {
  return std::format("no source file was indexed in {}", root);
}

std::string formatSkippedSources(std::string_view firstPath, size_t pathCount,
                                 std::string_view reason) {
  return std::format(
      "{}{}: {}{}", firstPath,
      pathCount > 1 ? std::format(" and {} more (see `tracelsp index`)", pathCount - 1) : "",
      reason == invalidUtf8Reason ? "" : "skipped, ", reason);
}

} // namespace tracelsp
