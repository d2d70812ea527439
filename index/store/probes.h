// Filters that rule out a pattern for a log line without reading the pattern. The inverted index
// stores what each pattern requires, and the resolver computes what a line provides.
#pragma once

#include "index/store/tokenizer.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tracelsp {

/// A short hash of something that a line contains: a byte, a word, a number or a word pair.
using Probe = uint16_t;
inline constexpr unsigned probeBits = 13;
inline constexpr size_t probeCount = size_t{1} << probeBits;
/// Every line provides this probe.
inline constexpr Probe noProbe = 0;

constexpr Probe getByteProbe(char byte) {
  return static_cast<unsigned char>(byte);
}
constexpr Probe getWordProbe(uint64_t hash) {
  return (hash >> 32) % probeCount;
}
constexpr Probe getPairProbe(uint64_t firstHash, uint64_t secondHash) {
  return getWordProbe(firstHash * 3 + secondHash);
}
/// Returns the bit for a word in a 64-bit Bloom filter.
constexpr uint64_t getWordBit(uint64_t hash) {
  return uint64_t{1} << (hash >> 58);
}

/// Returns the maximal run of digits at `begin`, hashed like a word.
constexpr Word readNumber(std::string_view text, size_t begin) {
  uint64_t state = 1;
  size_t end = begin;
  for (; end < text.size() && text[end] >= '0' && text[end] <= '9'; ++end)
    state = state * 67 + text[end];
  return {detail::mixWordHash(state), static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

/// A bit set that describes one occurrence of a word: its letter case and the byte on each side.
using WordContext = uint32_t;

namespace word_context {
// The bits of one side.
inline constexpr WordContext boundary = 1; ///< Not a digit or an underscore.
inline constexpr WordContext space = 2;    ///< Whitespace or the end of the line.
inline constexpr WordContext number = 4;   ///< May start or end a padded number.
inline constexpr unsigned sideBits = 13;
/// The word does not continue a run of lower-case words.
inline constexpr WordContext startsPhrase = WordContext{1} << (2 * sideBits);

inline constexpr std::array<uint16_t, 256> sides = [] {
  constexpr std::string_view common = "_:,.(=-";
  std::array<uint16_t, 256> table = {};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    const bool isDigit = byte >= '0' && byte <= '9';
    const size_t bit = isDigit ? common.size() : common.find(static_cast<char>(byte));
    table[byte] = byte <= ' ' ? space : 8 << (bit <= common.size() ? bit : 8 + (byte % 2));
    table[byte] |= isDigit || byte == '_' ? 0 : boundary;
    table[byte] |= isDigit || byte <= ' ' || byte == '-' || byte == '+' ? number : 0;
  }
  return table;
}();

constexpr WordContext describeSide(char byte) {
  return sides[static_cast<unsigned char>(byte)];
}

constexpr WordContext describeWord(WordContext left, std::string_view word, WordContext right) {
  const auto getCaseBits = [](char letter) -> WordContext { return letter >= 'a' ? 1 : 2; };
  return left | right << sideBits | getCaseBits(word.front()) << 28 |
         getCaseBits(word.back()) << 30;
}
} // namespace word_context

/// One line of a pattern, listed under a key word that it prints, with what else a log line must
/// contain to match it.
struct KeyedLine {
  uint64_t wordBits = 0;            ///< The `getWordBit` of each whole word and number.
  WordContext context = 0;          ///< Of the key word.
  std::array<Probe, 2> probes = {}; ///< The more selective one first.
  char punctuation = 0;
  uint8_t isShort = 0;  ///< 1 if the key is its only word and it has little other text.
  uint16_t offset = 0;  ///< Of the line in the pattern.
  uint32_t message = 0; ///< The first message with this pattern.
};

/// A Bloom filter of the first line of a pattern, for approximate matching.
struct WordSketch {
  static constexpr unsigned wordBitCount = 64 - probeBits;

  uint64_t words : wordBitCount = 0; ///< The `getBit` of each word.
  /// The `getPairProbe` of the first two words that are always adjacent.
  uint64_t firstPair : probeBits = 0;

  /// Returns a sketch that resembles no line: the first message with a pattern represents them all.
  static constexpr WordSketch makeForLaterDuplicate() {
    return {(uint64_t{1} << wordBitCount) - 1, noProbe};
  }
  static constexpr uint64_t getBit(uint64_t hash) {
    return uint64_t{1} << ((hash >> 48) * wordBitCount >> 16);
  }
};

} // namespace tracelsp
