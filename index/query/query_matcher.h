// Matches a search query against a message's pattern.
#pragma once

#include "index/query/search_candidates.h"
#include "index/support/error.h"

namespace tracelsp {

/// Ordered from best to worst. `WholeMessage` is a phrase with nothing around it but whitespace and
/// the punctuation that ends a sentence.
enum class MatchQuality : uint8_t { WholeMessage, WholePhrase, Phrase, WholeWords, Words };

/// Thread-safe.
class QueryMatcher {
public:
  virtual ~QueryMatcher() = default;

  virtual SearchCandidates findCandidates(const Segment &segment) const = 0;
  virtual std::optional<MatchQuality> matchPattern(std::string_view pattern) const = 0;
};

/// Returns true if `text` has an upper-case letter of any script; a search for it is
/// case-sensitive.
bool hasUpperCaseLetter(std::string_view text);

/// If `words` is empty, every message matches.
std::unique_ptr<QueryMatcher> makeWordMatcher(std::span<const std::string_view> words);

/// `regex` has RE2's syntax. A placeholder is one character that `.` matches, and `^` and `$` match
/// at each line. A message's final newline is visible only to a regex that names a newline.
Result<std::unique_ptr<QueryMatcher>> makeRegexMatcher(std::string_view regex);

} // namespace tracelsp
