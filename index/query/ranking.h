// Counts the messages that match a query and selects the best, reading as few patterns as possible.
#pragma once

#include "index/query/query_matcher.h"
#include "index/query/search.h"

namespace tracelsp {

struct RankedSearchResult {
  SearchResult result;
  std::optional<MatchQuality> bestQuality;
};

/// Uses the filter, limit, thread count and cancellation flag of `query`, but not its text.
RankedSearchResult rankMessages(const Snapshot &snapshot, const QueryMatcher &matcher,
                                const SearchQuery &query);

} // namespace tracelsp
