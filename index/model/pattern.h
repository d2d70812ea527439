// A pattern is the text of a message as one string: literal text, with a marker byte for each
// placeholder. Search and resolve read it without decoding, and duplicates have equal patterns.
//
//   dbgs() << "evicting " << Name << " as " << (Hot ? "hot" : "cold")
//   "evicting " Any " as " ChoiceOpen "hot" ChoiceOr "cold" ChoiceClose
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

/// Reserved control bytes. Extraction replaces them in literal text.
namespace marker {
inline constexpr char any = '\x10';       ///< Any text, possibly empty or multi-line.
inline constexpr char integer = '\x11';   ///< Digits, with a sign or padding.
inline constexpr char hex = '\x12';       ///< Hexadecimal digits, with `0x` or padding.
inline constexpr char real = '\x13';      ///< A floating-point number, with padding.
inline constexpr char character = '\x14'; ///< One character.
inline constexpr char choiceOpen =
    '\x15'; ///< Opens a placeholder that prints one of several literals.
inline constexpr char choiceOr = '\x16';
inline constexpr char choiceClose = '\x17';
} // namespace marker

constexpr bool isMarker(char byte) {
  return byte >= marker::any && byte <= marker::choiceClose;
}

/// Returns true if `byte` opens a placeholder. The n-th such byte belongs to the n-th expression.
constexpr bool startsPlaceholder(char byte) {
  return byte >= marker::any && byte <= marker::choiceOpen;
}

/// One literal or one placeholder of a pattern.
struct Part {
  bool isPlaceholder = false;
  std::string_view text; ///< The literal text, or the placeholder's expression.
  std::string_view spec; ///< `%08x` or `{0:x}`; empty in a stream.
  std::vector<std::string_view> oneOf;
};

/// A structured field: a value that the logger writes under `key`, outside the text and in any
/// order.
struct MessageField {
  std::string_view key;
  std::string_view expression;
};

/// Splits `pattern` into parts. `placeholders` holds the NUL-terminated expression and spec of each
/// placeholder.
std::vector<Part> decodeParts(std::string_view pattern, std::string_view placeholders);

/// Returns the fields, whose NUL-terminated expression and key follow the placeholders of
/// `pattern`.
std::vector<MessageField> decodeFields(std::string_view pattern, std::string_view placeholders);

} // namespace tracelsp
