// Byte classes and byte ranges, for all stages of the resolver.
#pragma once

#include "index/model/pattern.h"
#include "index/store/tokenizer.h"

namespace tracelsp::resolve {

/// A log-likelihood ratio in base 2: one more bit doubles the odds.
using Bits = float;

inline constexpr size_t notFound = std::string_view::npos;

constexpr bool isSpace(char byte) {
  return static_cast<unsigned char>(byte) <= ' ' &&
         (byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n');
}
constexpr bool isNotSpace(char byte) {
  return !isSpace(byte);
}
constexpr bool isDigit(char byte) {
  return byte >= '0' && byte <= '9';
}
constexpr bool isHexDigit(char byte) {
  return isDigit(byte) || static_cast<unsigned char>((byte | 0x20) - 'a') < 6;
}
constexpr bool isUpper(char byte) {
  return byte >= 'A' && byte <= 'Z';
}
constexpr bool isIdentifierByte(char byte) {
  return isAsciiLetter(byte) || isDigit(byte) || byte == '_';
}
constexpr bool isNumberMarker(char byte) {
  return byte >= marker::integer && byte <= marker::real;
}
constexpr bool isOneOf(char byte, std::string_view set) {
  for (const char member : set)
    if (member == byte)
      return true;
  return false;
}

/// Returns true if `text` has a word of at least `minBytes` bytes.
inline bool hasWord(std::string_view text, size_t minBytes = 1) {
  bool found = false;
  forEachWord(text, [&](const Word &word) { found |= word.end - word.begin >= minBytes; });
  return found;
}

/// Returns the first offset at or after `at` whose byte does not satisfy `in`.
template <typename Class>
constexpr size_t skipWhile(std::string_view text, size_t at, Class in) {
  while (at < text.size() && in(text[at]))
    ++at;
  return at;
}

/// Returns the start of the run of bytes that satisfy `in` and end at `at`.
template <typename Class>
constexpr size_t skipBackWhile(std::string_view text, size_t at, Class in) {
  while (at > 0 && in(text[at - 1]))
    --at;
  return at;
}

constexpr std::string_view trimSpace(std::string_view text) {
  text.remove_prefix(skipWhile(text, 0, isSpace));
  return text.substr(0, skipBackWhile(text, text.size(), isSpace));
}

/// A half-open byte range.
struct TextSpan {
  uint32_t begin = 0;
  uint32_t end = 0;

  TextSpan() = default;
  TextSpan(size_t begin, size_t end) : begin(begin), end(end) {}

  uint32_t size() const { return end - begin; }
  bool contains(TextSpan other) const { return begin <= other.begin && other.end <= end; }
  bool overlaps(TextSpan other) const { return begin < other.end && other.begin < end; }
  std::string_view in(std::string_view text) const { return text.substr(begin, size()); }
  bool operator==(const TextSpan &) const = default;
};

} // namespace tracelsp::resolve
