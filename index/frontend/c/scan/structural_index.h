// Bitmaps of the bytes of a source file that the scanner must visit, built in one SIMD pass. The
// scanner skips all other bytes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace tracelsp {

/// The bitmaps of 64 bytes of text.
struct StructuralBitmaps {
  /// Braces, quotes, `/` and `#`; one byte of each possible `<<`, `...`, `va_list` or keyword;
  /// and the last byte of an upper-case name before a `(`.
  uint64_t triggers = 0;
  uint64_t nesting = 0; ///< Braces, quotes, `/`, `#`, parentheses and `;`.
  uint64_t newlines = 0;
  uint64_t precedingLineCount = 0;
};

/// A byte for each value of a low nibble: the operand of one shuffle instruction.
using NibbleTable = std::array<uint8_t, 16>;

/// Table `n` has byte `n` of each trigram, in lower case, at the low nibble of its first byte.
using TrigramSet = std::array<NibbleTable, 3>;
/// Two sets hold two trigrams for each nibble.
using TrigramTables = std::array<TrigramSet, 2>;

struct TextProperties {
  bool hasCarriageReturn = false;
  bool isAscii = false;
};

class StructuralIndex {
public:
  /// Each occurrence of one of `keywords` will contain a trigger, in any case if it has three
  /// bytes. Their text must outlive the index.
  explicit StructuralIndex(std::span<const std::string_view> keywords);

  /// Indexes `text`, reusing the memory of the previous text.
  void rebuild(std::string_view text);

  TextProperties getProperties() const { return properties_; }

  // Each returns the first offset from `from` on with that bit set, or else the size of the text.
  uint32_t findTrigger(uint32_t from) const { return findTrigger(from, size_); }
  uint32_t findNesting(uint32_t from) const { return findNesting(from, size_); }
  uint32_t findNewline(uint32_t from) const {
    return findSetBit<&StructuralBitmaps::newlines>(from, size_);
  }
  // Each returns `limit` or more if no offset below `limit` has that bit set.
  uint32_t findTrigger(uint32_t from, uint32_t limit) const {
    return findSetBit<&StructuralBitmaps::triggers>(from, limit);
  }
  uint32_t findNesting(uint32_t from, uint32_t limit) const {
    return findSetBit<&StructuralBitmaps::nesting>(from, limit);
  }

  /// Returns the 1-based line number of `offset`.
  uint32_t getLineNumber(uint32_t offset) const {
    const StructuralBitmaps &chunk = chunks_[offset / 64];
    const uint64_t precedingBits = (uint64_t{1} << (offset % 64)) - 1;
    return chunk.precedingLineCount + std::popcount(chunk.newlines & precedingBits) + 1;
  }

private:
  template <uint64_t StructuralBitmaps::*bitmap>
  uint32_t findSetBit(uint32_t from, uint32_t limit) const {
    if (from >= limit)
      return limit;
    if (const uint64_t rest = chunks_[from / 64].*bitmap >> (from % 64))
      return from + std::countr_zero(rest);
    for (uint32_t chunk = (from / 64) + 1; chunk * 64 < limit; ++chunk)
      if (const uint64_t bits = chunks_[chunk].*bitmap)
        return (chunk * 64) + std::countr_zero(bits);
    return limit;
  }

  alignas(16) TrigramTables trigrams_;
  /// The keywords with no trigram that fits `trigrams_`. Each costs a substring search.
  std::vector<std::string_view> searchedKeywords_;
  std::vector<StructuralBitmaps> chunks_;
  uint32_t size_ = 0;
  TextProperties properties_;
};

} // namespace tracelsp
