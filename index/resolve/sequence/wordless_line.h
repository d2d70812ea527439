// Finds the statement of a line that has no word to be retrieved by, such as a ruler, from the
// lines after it.
#pragma once

#include "index/resolve/sequence/composite_line.h"
#include "index/resolve/sequence/log_window.h"

#include <optional>

namespace tracelsp::resolve {

struct WordlessLine {
  LinePiece piece;
  size_t prefixSize = 0;
  /// It is a statement's whole text, and no other statement of the function fits the line.
  bool isExact = false;
};

/// Matches `part` of `line` with the earlier line of the next line's statement, or with a
/// statement shortly before that of the nearest explained line.
std::optional<WordlessLine> matchWordlessLine(LogWindow &window, size_t line, const LinePart &part);

} // namespace tracelsp::resolve
