// What search needs to know of a segment's messages beyond their words.
#pragma once

#include "index/model/indexed_file.h"

#include <span>
#include <vector>

namespace tracelsp {

/// A view of `Segment::Tables::search`. Terminal escape sequences do not count as text.
class SearchTable {
public:
  explicit SearchTable(const Blob &blob) : blob_(blob) {}
  static Blob build(std::span<const IndexedFile> files, unsigned threads);

  /// Returns bit sets by message number, each of which includes every message that contains all the
  /// words of `text`. They test its digits, punctuation and upper-case ASCII letters, alone and in
  /// adjacent pairs. The bit set of one digit or punctuation character is exact.
  std::vector<std::span<const uint64_t>> getFilters(std::string_view text) const;
  /// These return bit sets by message number.
  std::span<const uint64_t> getAssertions() const;
  std::span<const uint64_t> getTranslations() const;
  /// Returns `countAlphanumerics` of each message's pattern, by message number.
  std::span<const uint8_t> getAlphanumericCounts() const;
  /// Returns an upper bound of the number of messages whose callee or guard is `name`.
  size_t getMaxCallCount(std::string_view name) const;

private:
  const Blob &blob_;
};

/// Returns the number of ASCII letters and digits in `text`, limited to 255.
uint8_t countAlphanumerics(std::string_view text);

} // namespace tracelsp
