// Escapes text from sources, logs and file names for one line of a terminal or an editor.
#pragma once

#include <string>
#include <string_view>

namespace tracelsp {

enum class TabHandling : bool { Escape, Keep };

/// Appends `text` with C escapes (`\n`, `\t`, `\x1b`) for control characters, invalid UTF-8, line
/// separators and bidirectional overrides.
void appendEscapedText(std::string &out, std::string_view text,
                       TabHandling tabs = TabHandling::Escape);
std::string escapeText(std::string_view text, TabHandling tabs = TabHandling::Escape);

/// Returns `text` as one CSV field. Prefixes an apostrophe if a spreadsheet would evaluate it.
std::string escapeCsvField(std::string_view text);

/// Returns `line` without terminal escape sequences, a byte order mark or trailing CRs. The result
/// points into `line` or into `storage`.
std::string_view getPlainLogText(std::string_view line, std::string &storage);

/// Returns `text`, or its first `maxBytes` bytes and an ellipsis. Never splits a character.
std::string truncateText(std::string_view text, size_t maxBytes);

} // namespace tracelsp
