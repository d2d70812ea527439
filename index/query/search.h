// Searches the text of messages.
#pragma once

#include "index/query/filter.h"
#include "index/support/error.h"

#include <atomic>

namespace tracelsp {

struct SearchQuery {
  /// Words, a callee, a pasted log line or a regular expression, and any terms of search_terms.h.
  std::string text;
  bool regex = false;
  size_t limit = 100; ///< 0 means no limit.
  Filter filter = {.levels = (1U << levelCount) - 1};
  const std::atomic<bool> *cancelled = nullptr;
  unsigned threads = 0; ///< 0 means one for each core.
};

struct SearchResult {
  std::vector<Message> messages; ///< Best first, in a stable order.
  size_t total = 0;              ///< The match count before the limit is applied.
};

/// A message matches if its text contains every word of the query as a substring. The search is
/// case-sensitive only if the query has an upper-case letter. The sort keys are: a message that is
/// the query; phrase matches before unordered ones; whole words before substrings; log levels, then
/// `Print`, then `Text`; tests last; root, path and line. A query with no phrase match is also
/// resolved as a log line, and its statements come first. So do the calls of a query that is a
/// callee. Translations are searched only if no original matches.
///
/// Fails only for an invalid regular expression.
Result<SearchResult> search(const Snapshot &snapshot, const SearchQuery &query);

/// Returns the other messages with the same pattern, in source order. A message with no literal
/// word, such as `"%s\n"`, has no duplicates.
std::vector<Message> findDuplicates(const Snapshot &snapshot, const Message &message);

} // namespace tracelsp
