// Recognizes a string literal that a constant selects, from the bytes before the literal:
//
//   {KEY, "text"}              [KEY] = "text"               case KEY: return "text";
//   {PACK(1, KEY), "text"}     ENTRY(Key, 1, "text")        case KEY: result = "text";
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace tracelsp {

struct TableEntry {
  std::string_view key;
  std::string_view literals;             ///< The adjacent string literals, as source text.
  std::string_view listMacro;            ///< The `ENTRY` of an X-macro list; otherwise empty.
  bool isDesignated = false;             ///< It has the form `[KEY] = "text"`.
  std::vector<std::string_view> aliases; ///< The `case` labels that fall through to `key`.
};

/// Returns the entry whose text starts at the quote at `quote`, if that text has several words.
/// Reads a bounded number of bytes before `quote`. X-macro lists are matched if `allowsListMacro`.
std::optional<TableEntry> findTableEntry(std::string_view text, uint32_t quote,
                                         bool allowsListMacro);

/// Returns the `name` of `name[size] = {`, where `brace` is the offset of the `{`; or empty.
std::string_view findArrayName(std::string_view text, uint32_t brace);

} // namespace tracelsp
