// Formats the reasons why a query found nothing, for the command line and the editors.
#pragma once

#include "index/query/filter_term.h"
#include "index/query/location_pattern.h"
#include "index/store/snapshot.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

/// Returns a reason, with similar names, for each function, category, callee or path in `terms`
/// that no message has.
std::vector<std::string> formatUnknownNames(const Snapshot &snapshot,
                                            std::span<const FilterTerm> terms);
/// As above, for each of `locations` at which there is no message.
std::vector<std::string> formatUnknownLocations(const Snapshot &snapshot,
                                                std::span<const LocationPattern> locations);

/// A path may be unknown because its source was skipped, which is then a reason too.
bool hasPathTerm(std::span<const FilterTerm> terms);

bool hasIndexedFile(const Snapshot &snapshot);
std::string formatUnindexedRoot(std::string_view root);

/// Describes `pathCount` sources that `groupSkippedSources` lists under `reason`.
std::string formatSkippedSources(std::string_view firstPath, size_t pathCount,
                                 std::string_view reason);

} // namespace tracelsp
