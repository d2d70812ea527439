// Reads the C-style string literals of catalog files.
#pragma once

#include <string>
#include <string_view>

namespace tracelsp {

/// Removes the adjacent string literals at the start of `text`, and appends their value to `value`.
/// Whitespace before each literal is skipped. Returns false if there is no literal.
bool takeQuotedText(std::string_view &text, std::string &value);

/// Removes the first line of `text`, and returns it without its terminator.
std::string_view takeCatalogLine(std::string_view &text);

} // namespace tracelsp
