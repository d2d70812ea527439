// Selects the lines of a resolved log by their statements and their status.
#pragma once

#include "index/query/filter.h"
#include "index/query/location_pattern.h"
#include "index/resolve/resolver.h"

#include <optional>
#include <vector>

namespace tracelsp {

/// A line must meet every condition that is set. Within one list, any entry suffices.
struct LogFilter {
  std::optional<Filter> messageFilter; ///< Levels, functions, categories and paths.
  std::vector<Status> statuses;
  std::vector<LocationPattern> onlyLocations;
  std::vector<LocationPattern> hiddenLocations;

  bool isEmpty() const;
  /// Tests `messageFilter` and `onlyLocations`. If `line` is ambiguous, any of the statements that
  /// may have printed `match` suffices.
  bool selectsMatch(const ResolvedLine &line, const Match &match) const;
  /// A line that several statements built is kept if one of them is selected and none is hidden. A
  /// continuation is also kept if the line before it was, as `isPreviousLineKept` says.
  bool acceptsLine(const ResolvedLine &line, bool isPreviousLineKept) const;
};

/// The inverse of `getStatusName`.
std::optional<Status> parseStatus(std::string_view name);

/// Returns whether `filter` keeps the line before `lines[index]`, resolving earlier lines as
/// needed.
bool isPreviousLineKept(const LogFilter &filter, Resolver &resolver,
                        std::span<const std::string_view> lines, size_t index);

} // namespace tracelsp
