// Uses a segment's inverted index to find the messages that may contain given substrings.
#pragma once

#include "index/store/segment.h"

#include <llvm/ADT/BitVector.h>

namespace tracelsp {

/// Bit sets indexed by message number.
struct SearchCandidates {
  llvm::BitVector possible;   ///< A superset of the matches.
  llvm::BitVector wholeWord;  ///< A superset of the whole-word matches; empty if unknown.
  bool areAllMatches = false; ///< True if every message in `possible` matches.
  /// See `SearchTable::getAlphanumericCounts`; empty if the query cannot be a whole message.
  std::span<const uint8_t> alphanumericCounts;
  uint8_t queryAlphanumericCount = 0;

  /// Returns the number of messages in `possible`, limited to `maxCount`.
  size_t countPossible(size_t maxCount) const;
  bool mayBeWholeMessage(size_t number) const {
    return !alphanumericCounts.empty() && alphanumericCounts[number] == queryAlphanumericCount;
  }
};

/// Returns the messages that may contain every one of `texts`, ignoring case. `texts` are lower
/// case.
SearchCandidates findCandidatesWithAll(const Segment &segment, std::span<const std::string> texts);

/// As above, but only printed characters count, not those of terminal escape sequences, and an
/// upper-case letter in `words` does not match its lower-case form.
SearchCandidates findCandidatesWithWords(const Segment &segment,
                                         std::span<const std::string> words);

} // namespace tracelsp
