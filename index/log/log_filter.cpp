#include "index/log/log_filter.h"

#include <algorithm>

namespace tracelsp {
namespace {

/// Returns the other statements whose text `match` has too.
std::span<const Message> getEqualAlternatives(const ResolvedLine &line, const Match &match) {
  if (line.status != Status::Ambiguous && line.status != Status::Location)
    return {};
  return match.alternatives;
}

/// A location with a line also matches the statements in `via`, whose hits a summary counts too.
bool isAtAnyLocation(const Message &statement, std::span<const Message> via,
                     std::span<const LocationPattern> locations) {
  return std::ranges::any_of(locations, [&](const LocationPattern &location) {
    return location.matchesMessage(statement) ||
           (location.line != 0 && std::ranges::any_of(via, [&](const Message &relay) {
              return location.matchesMessage(relay);
            }));
  });
}

/// A location with a line hides the lines that a summary counts for that statement. A file or a
/// directory does not hide a line that a statement elsewhere may have printed.
bool isHiddenMatch(const ResolvedLine &line, const Match &match,
                   std::span<const LocationPattern> locations) {
  const auto isHidden = [&](const Message &statement) {
    return isAtAnyLocation(statement, {}, locations);
  };
  return std::ranges::any_of(locations, [&](const LocationPattern &location) {
    return isAtAnyLocation(match.message, match.via, {&location, 1}) &&
           (location.line != 0 || std::ranges::all_of(getEqualAlternatives(line, match), isHidden));
  });
}

} // namespace

bool LogFilter::isEmpty() const {
  return !messageFilter && statuses.empty() && onlyLocations.empty() && hiddenLocations.empty();
}

bool LogFilter::selectsMatch(const ResolvedLine &line, const Match &match) const {
  const auto selectsStatement = [&](const Message &statement) {
    return (!messageFilter || (messageFilter->acceptsMessage(statement) &&
                               satisfiesPathTerms(statement.getPath(), messageFilter->terms))) &&
           (onlyLocations.empty() || isAtAnyLocation(statement, match.via, onlyLocations));
  };
  return selectsStatement(match.message) ||
         std::ranges::any_of(getEqualAlternatives(line, match), selectsStatement);
}

bool LogFilter::acceptsLine(const ResolvedLine &line, bool isPreviousLineKept) const {
  if (std::ranges::any_of(line.matches, [&](const Match &match) {
        return isHiddenMatch(line, match, hiddenLocations);
      }))
    return false;
  const bool continuesKeptLine = line.status == Status::Continuation && isPreviousLineKept;
  if (continuesKeptLine && std::ranges::none_of(line.matches, &Match::startsHit))
    return true;
  if (!continuesKeptLine && !statuses.empty() && !std::ranges::contains(statuses, line.status))
    return false;
  return (!messageFilter && onlyLocations.empty()) ||
         std::ranges::any_of(line.matches,
                             [&](const Match &match) { return selectsMatch(line, match); });
}

std::optional<Status> parseStatus(std::string_view name) {
  for (const Status status : {Status::Exact, Status::Ambiguous, Status::Continuation,
                              Status::Approximate, Status::Location, Status::None})
    if (getStatusName(status) == name)
      return status;
  return std::nullopt;
}

bool isPreviousLineKept(const LogFilter &filter, Resolver &resolver,
                        std::span<const std::string_view> lines, size_t index) {
  bool isKept = false;
  // The previous line decides unless it is a continuation, whose first line is within the history.
  for (const size_t maxLineCount : {size_t{1}, resolveHistory}) {
    const size_t lineCount = std::min(index, maxLineCount);
    bool isDecided = false;
    isKept = false;
    resolver.resolve(lines, index - lineCount, lineCount,
                     [&](size_t /*index*/, const ResolvedLine &line) {
                       isKept = filter.acceptsLine(line, isKept);
                       isDecided |= line.status != Status::Continuation;
                     });
    if (isDecided)
      break;
  }
  return isKept;
}

} // namespace tracelsp
