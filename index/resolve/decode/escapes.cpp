#include "index/resolve/decode/escapes.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <array>
#include <utility>

namespace tracelsp::resolve {
namespace {

struct Escape {
  size_t size = 0; ///< 0 if the text does not start with an escape.
  unsigned code = 0;
  bool isCodePoint = false; ///< Otherwise `code` is one byte.
};

Escape readNumericEscape(std::string_view text, size_t digitsBegin, size_t digitCount,
                         unsigned radix) {
  unsigned code = 0;
  if (text.size() < digitsBegin + digitCount ||
      llvm::StringRef(text.substr(digitsBegin, digitCount)).getAsInteger(radix, code))
    return {};
  return {digitsBegin + digitCount, code};
}

Escape readUnicodeEscape(std::string_view text) {
  Escape escape = readNumericEscape(text, 2, 4, 16);
  escape.isCodePoint = true;
  if (escape.code >> 10 == 0x36 && text.substr(escape.size).starts_with("\\u"))
    if (const Escape low = readNumericEscape(text, 8, 4, 16); low.code >> 10 == 0x37)
      return {low.size, 0x10000 + ((escape.code & 0x3ff) << 10) + (low.code & 0x3ff), true};
  return escape;
}

Escape readBackslashEscape(std::string_view text) {
  if (text[0] == '#') {
    const Escape escape = readNumericEscape(text, 1, 3, 8);
    return text[1] == '0' && isOneOf(static_cast<char>(escape.code), "\t\n\r\x1b") ? escape
                                                                                   : Escape{};
  }
  if (text[0] == '^')
    return {text.starts_with("^[[") ? 2U : 0U, '\x1b'};
  if (text[0] != '\\')
    return {};
  constexpr std::string_view names = "nrtbfe\"'\\/";
  constexpr std::string_view bytes = "\n\r\t\b\f\x1b\"'\\/";
  if (const size_t index = names.find(text[1]); index != notFound)
    return {2, static_cast<unsigned>(bytes[index])};
  if (text[1] == 'u')
    return readUnicodeEscape(text);
  return text[1] == 'x' ? readNumericEscape(text, 2, 2, 16) : readNumericEscape(text, 1, 3, 8);
}

Escape readDocumentEscape(std::string_view text) {
  if (!isOneOf(text[0], "&\xe2\xc2"))
    return {};
  static constexpr auto replacements = std::to_array<std::pair<std::string_view, char>>({
      {"&amp;", '&'},
      {"&lt;", '<'},
      {"&gt;", '>'},
      {"&quot;", '"'},
      {"&apos;", '\''},
      {"&nbsp;", ' '},
      {"\u00a0", ' '},
      {"\u201c", '"'},
      {"\u201d", '"'},
      {"\u201e", '"'},
      {"\u2018", '\''},
      {"\u2019", '\''},
  });
  for (const auto &[spelling, byte] : replacements)
    if (text.starts_with(spelling))
      return {spelling.size(), static_cast<unsigned>(byte)};
  const size_t semicolon = text.substr(0, 10).find(';');
  if (!text.starts_with("&#") || semicolon == notFound || semicolon < 3)
    return {};
  const size_t digitsBegin = (text[2] | 0x20) == 'x' ? 3 : 2;
  const Escape escape =
      readNumericEscape(text, digitsBegin, semicolon - digitsBegin, digitsBegin == 3 ? 16 : 10);
  return {escape.size > 0 ? semicolon + 1 : 0, escape.code, true};
}

Escape readEscape(std::string_view text, Escaping escaping) {
  if (text.size() < 2)
    return {};
  if (escaping == Escaping::DoubledQuote)
    return {text.starts_with("\"\"") ? 2U : 0U, '"'};
  return escaping == Escaping::Backslash ? readBackslashEscape(text) : readDocumentEscape(text);
}

} // namespace

DecodedText removeTerminalCodes(const DecodedText &source, llvm::BumpPtrAllocator &arena) {

  const std::string_view text = source.text;
  DecodedText result = source;
  if (text.contains('\x1b') || text.contains('\0')) {
    DecodedTextBuilder builder(source, text.size() - std::ranges::count(text, '\0'), arena);
    for (size_t offset = 0; offset < text.size(); ++offset) {
      if (text[offset] == '\x1b')
        offset += getEscapeSequenceSize(text.substr(offset)) - 1;

      else if (text[offset] != '\0')
        builder.append(text.substr(offset, 1), offset);
    }
    result = builder.finish();
  }
  const auto isLineBreak = [](char byte) { return byte == '\r' || byte == '\n'; };
  result.text = result.text.substr(0, skipBackWhile(result.text, result.text.size(), isLineBreak));
  return result;
}

DecodedText unescape(const DecodedText &source, Escaping escaping, llvm::BumpPtrAllocator &arena) {
  const std::string_view text = source.text;
  if (std::ranges::none_of(text, [](char byte) { return isOneOf(byte, "\\\"#^&\xe2\xc2"); }))
    return source;
  // No escape is shorter than its UTF-8 encoding.
  DecodedTextBuilder builder(source, text.size(), arena);
  for (size_t offset = 0; offset < text.size();) {
    const Escape escape = readEscape(text.substr(offset), escaping);
    std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes = {};
    char *end = bytes.data();
    if (escape.size == 0)
      *end++ = text[offset];
    else if (!escape.isCodePoint || !llvm::ConvertCodePointToUTF8(escape.code, end))
      *end++ = static_cast<char>(escape.code);
    builder.append({bytes.data(), end}, offset);
    offset += std::max<size_t>(escape.size, 1);
  }
  return removeTerminalCodes(builder.finish(), arena);
}

DecodedText decodeByteArray(const DecodedText &source, llvm::BumpPtrAllocator &arena) {
  DecodedTextBuilder builder(source, source.text.size(), arena);
  llvm::StringRef rest = source.text;
  for (uint8_t value = 0; !rest.empty(); rest = rest.ltrim(", ")) {
    const size_t offset = source.text.size() - rest.size();
    if (rest.consumeInteger(10, value))
      break;
    const char byte = static_cast<char>(value);
    builder.append({&byte, 1}, offset);
  }
  return removeTerminalCodes(builder.finish(), arena);
}

} // namespace tracelsp::resolve
