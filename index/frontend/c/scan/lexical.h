// Finds the ends of C's literals, comments and logical lines. Each `skip` function takes the start
// offset and returns the end offset; an unterminated construct ends with its line or the text.
#pragma once

#include "index/support/text_scanning.h"

namespace tracelsp {

/// Returns true if a backslash splices the line that ends at `newline` with the next one.
inline bool isSpliced(std::string_view text, uint32_t newline) {
  const uint32_t last = newline - (getByteAt(text, newline - 1) == '\r' ? 2 : 1);
  return getByteAt(text, last) == '\\';
}

/// Returns the offset of the first newline from `offset` on that is not spliced.
uint32_t findLogicalLineEnd(std::string_view text, uint32_t offset);

struct StringEnd {
  uint32_t offset = 0;
  bool closed = false;
};
/// `offset` is that of the opening quote. Handles raw strings.
StringEnd skipString(std::string_view text, uint32_t offset);

/// Returns `offset + 1` for a digit separator or an unmatched apostrophe.
uint32_t skipCharacter(std::string_view text, uint32_t offset);

/// Returns `offset + 1` for a `/` that starts no comment.
uint32_t skipComment(std::string_view text, uint32_t offset);

/// Returns true if `code` starts with a string literal, possibly after one name and `(`:
/// `_("text")`.
inline bool startsWithLiteral(std::string_view code) {
  size_t offset = code.find_first_not_of(" \t\r\n\\");
  if (offset != std::string_view::npos)
    offset = code.find_first_not_of(" \t\r\n\\(", skipWord(code, offset));
  return getByteAt(code, offset) == '"';
}

} // namespace tracelsp
