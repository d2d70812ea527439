// Splits patterns, queries and log lines into words. Indexing, search and matching all use it.
//
// A word is a maximal run of letters in any script, compared after Unicode simple case folding.
// Scripts that are written without spaces have one word for each character.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace tracelsp {

constexpr bool isAsciiLetter(char byte) {
  return static_cast<unsigned char>((byte | 0x20) - 'a') < 26;
}

constexpr bool isAscii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

/// Returns the byte count of the terminal escape sequence at the start of `text`, which is ESC.
size_t getEscapeSequenceSize(std::string_view text);

/// Returns `text` with Unicode simple case folding applied. Invalid bytes are copied.
std::string foldCase(std::string_view text);

struct Word {
  uint64_t hash = 0; ///< Of the case-folded letters.
  uint32_t begin = 0;
  uint32_t end = 0;
};

namespace detail {
constexpr uint64_t mixWordHash(uint64_t state) {
  state *= 0x9e3779b97f4a7c15;
  return state ^ (state >> 32);
}
bool startsNonAsciiWord(std::string_view text);
Word readNonAsciiWord(std::string_view text, size_t begin);
} // namespace detail

/// Returns true if a letter starts at `offset`.
inline bool startsWord(std::string_view text, size_t offset) {
  return isAsciiLetter(text[offset]) ||
         (!isAscii(text[offset]) && detail::startsNonAsciiWord(text.substr(offset)));
}

/// Returns true if `text` starts with a character that is a word by itself.
bool startsIdeograph(std::string_view text);

/// Returns the word that starts at `begin`.
inline Word readWord(std::string_view text, size_t begin) {
  uint64_t state = 0;
  size_t end = begin;
  for (; end < text.size() && isAsciiLetter(text[end]); ++end)
    state = state * 37 + (text[end] & 31);
  if (end < text.size() && !isAscii(text[end])) [[unlikely]]
    return detail::readNonAsciiWord(text, begin);
  return {detail::mixWordHash(state), static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

/// Calls `visit(Word)` for each word outside escape sequences.
template <typename Visit>
void forEachWord(std::string_view text, Visit visit) {
  for (size_t offset = 0; offset < text.size();) {
    if (startsWord(text, offset)) {
      const Word word = readWord(text, offset);
      visit(word);
      offset = word.end;
    } else {
      offset += text[offset] == '\x1b' ? getEscapeSequenceSize(text.substr(offset)) : 1;
    }
  }
}

} // namespace tracelsp
