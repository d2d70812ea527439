// Formats a message and its values as text that is escaped for a terminal.
#pragma once

#include "index/resolve/resolver.h"

namespace tracelsp {

/// Formats `message` on one line: `evicting {E.name()} as {hot|cold}\n`.
void appendMessageLabel(std::string &out, const Message &message);
std::string formatMessageLabel(const Message &message);
/// Formats `message` with one string for each output line, without leading or trailing blank lines.
std::vector<std::string> formatMessageLines(const Message &message);

/// One value, or adjacent placeholders (`{A}{B}`) whose boundary is unknown and their joint text.
struct ValueRow {
  std::string expr;
  std::string value;
  bool certain = true;
  std::optional<Message> from;
};
std::vector<ValueRow> getValueRows(std::span<const Value> values);

/// Formats `values` on one line, truncating long ones: `E.name() = libc.so, Size = 4`.
std::string formatValuesLabel(std::span<const Value> values);

/// Returns `Cache.cpp:88` for the first match of `line`, after `? ` if it is unsure or `~ ` if it
/// is approximate.
std::string formatShortLocation(const ResolvedLine &line);

/// Returns `function` without its namespaces and classes.
std::string_view getUnqualifiedName(std::string_view function);

/// Returns `1 message` or `7 messages`.
std::string formatCount(size_t count, std::string_view noun);

} // namespace tracelsp
