// Byte classes and word boundaries in source text, for any language with C-like identifiers.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tracelsp {

inline constexpr std::array<bool, 256> wordByteTable = [] {
  std::array<bool, 256> table = {};
  for (unsigned byte = 0; byte < table.size(); ++byte)
    table[byte] = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
                  (byte >= '0' && byte <= '9') || byte == '_' || byte == '$' || byte >= 0x80;
  return table;
}();

/// Returns true if `byte` can be part of an identifier or a number.
constexpr bool isWordByte(char byte) {
  return wordByteTable[static_cast<uint8_t>(byte)];
}
/// Returns true for a space or an ASCII control character.
constexpr bool isSpaceByte(char byte) {
  return static_cast<uint8_t>(byte) <= ' ';
}
constexpr bool isDigitByte(char byte) {
  return byte >= '0' && byte <= '9';
}

/// Returns the byte at `offset`, or NUL if `offset` is out of range.
constexpr char getByteAt(std::string_view text, size_t offset) {
  return offset < text.size() ? text[offset] : '\0';
}

/// Returns the first offset from `offset` on that holds no word byte.
inline uint32_t skipWord(std::string_view text, uint32_t offset) {
  while (offset < text.size() && isWordByte(text[offset]))
    ++offset;
  return offset;
}

/// Returns the first offset from `offset` on that holds no whitespace.
inline uint32_t skipSpace(std::string_view text, uint32_t offset) {
  while (offset < text.size() && isSpaceByte(text[offset]))
    ++offset;
  return offset;
}

/// Returns the start of the word that ends at `end`.
inline uint32_t findWordStart(std::string_view text, uint32_t end) {
  while (end > 0 && isWordByte(text[end - 1]))
    --end;
  return end;
}

/// Returns the start of the whitespace that ends at `end`, but at least `minOffset`.
inline uint32_t findSpaceStart(std::string_view text, uint32_t end, uint32_t minOffset = 0) {
  while (end > minOffset && isSpaceByte(text[end - 1]))
    --end;
  return end;
}

/// Returns true if only spaces and tabs precede `offset` on its line.
inline bool startsLine(std::string_view text, uint32_t offset) {
  while (offset > 0 && (text[offset - 1] == ' ' || text[offset - 1] == '\t'))
    --offset;
  return offset == 0 || text[offset - 1] == '\n';
}

/// Returns true if `name` has an upper-case letter and no lower-case letter, like a macro name.
inline bool isUpperCaseName(std::string_view name) {
  bool hasUpperCase = false;
  for (const char byte : name) {
    if (byte >= 'a' && byte <= 'z')
      return false;
    hasUpperCase |= byte >= 'A' && byte <= 'Z';
  }
  return hasUpperCase;
}

} // namespace tracelsp
