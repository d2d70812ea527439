#include "index/frontend/generic/scan/string_literal.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <array>

namespace tracelsp::generic {
namespace {

void appendCodePoint(uint32_t codePoint, std::string &value) {
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes = {};
  char *end = bytes.data();
  if (llvm::ConvertCodePointToUTF8(codePoint, end))
    value.append(bytes.data(), end);
}

std::optional<uint32_t> consumeDigits(llvm::StringRef &rest, size_t maxCount, unsigned radix) {
  const llvm::StringRef digits = rest.take_front(maxCount).take_while(
      [&](char byte) { return llvm::hexDigitValue(byte) < radix; });
  uint32_t number = 0;
  if (digits.getAsInteger(radix, number))
    return std::nullopt;
  rest = rest.drop_front(digits.size());
  return number;
}

/// Consumes `{1F600}`, `00e9` or a surrogate pair.
std::optional<uint32_t> consumeUnicodeEscape(llvm::StringRef &rest) {
  if (rest.consume_front("{")) {
    const std::optional<uint32_t> codePoint = consumeDigits(rest, 6, 16);
    rest.consume_front("}");
    return codePoint;
  }
  const std::optional<uint32_t> unit = consumeDigits(rest, 4, 16);
  if (unit && *unit >> 10 == 0xD800 >> 10 && rest.consume_front("\\u"))
    return 0x10000 + ((*unit & 0x3FF) << 10) + (consumeDigits(rest, 4, 16).value_or(0) & 0x3FF);
  return unit;
}

/// Consumes the escape sequence after a backslash. `rest` is not empty.
void decodeEscape(llvm::StringRef &rest, const LexicalSyntax &syntax, std::string &value) {
  constexpr std::string_view letters = "ntrabfv\\'\"";
  constexpr std::string_view characters = "\n\t\r\a\b\f\v\\'\"";
  if (rest.consume_front("\n") || rest.consume_front("\r\n")) {
    rest = syntax.skipsIndentAfterContinuation ? rest.ltrim() : rest;
    return;
  }
  const char letter = rest.front();
  std::optional<uint32_t> number = consumeDigits(rest, 3, 8);
  if (!number) {
    rest = rest.drop_front();
    number = letter == 'x'   ? consumeDigits(rest, 2, 16)
             : letter == 'u' ? consumeUnicodeEscape(rest)
             : letter == 'U' ? consumeDigits(rest, 8, 16)
                             : std::nullopt;
  }
  if (number && syntax.hasByteEscapes && llvm::toLower(letter) != 'u')
    value += static_cast<char>(*number);
  else if (number)
    appendCodePoint(*number, value);
  else if (const size_t index = letters.find(letter); index != std::string_view::npos)
    value += characters[index];
  else
    value.append(syntax.keepsUnknownEscapes ? "\\" : "").push_back(letter);
}

void decodeBody(llvm::StringRef rest, bool isRaw, bool hasDoubledBraces,
                const LexicalSyntax &syntax, std::string &value) {
  while (true) {
    const llvm::StringRef plain(rest.data(),
                                std::ranges::find_if(rest, [&](char byte) {
                                  return byte == '\\' || static_cast<uint8_t>(byte) < ' ' ||
                                         (hasDoubledBraces && (byte == '{' || byte == '}'));
                                }) - rest.begin());
    value += plain;
    if (plain.size() == rest.size())
      return;
    const char byte = rest[plain.size()];
    rest = rest.drop_front(plain.size() + 1);
    if (byte == '\\' && !isRaw && !rest.empty())
      decodeEscape(rest, syntax, value);
    else if (byte != '\r')
      value += byte;
    if (byte == '{' || byte == '}')
      rest.consume_front(llvm::StringRef(&byte, 1));
    if (!value.empty() && (value.back() == '\0' || isMarker(value.back())))
      value.pop_back();
  }
}

/// Removes the first line of a text block, the common indentation and trailing whitespace.
std::string stripIndent(llvm::StringRef body) {
  llvm::SmallVector<llvm::StringRef> lines;
  body.split('\n').second.split(lines, '\n');
  size_t indent = SIZE_MAX;
  for (const llvm::StringRef &line : lines)
    if (!line.trim().empty() || &line == &lines.back())
      indent = std::min(indent, line.size() - line.ltrim().size());
  for (llvm::StringRef &line : lines)
    line = line.substr(indent).rtrim();
  return llvm::join(lines, "\n");
}

} // namespace

void decodeStringToken(const TokenList &tokens, uint32_t index, const LexicalSyntax &syntax,
                       std::string &value) {
  const bool isTemplateText = tokens.getKind(index) == token::templateText;
  llvm::StringRef literal = tokens.getText(isTemplateText ? tokens.getParent(index) : index);
  const llvm::StringRef prefix =
      literal.take_until([](char byte) { return byte == '"' || byte == '\'' || byte == '`'; });
  literal = literal.drop_front(prefix.size());
  const auto quote = std::ranges::find_if(syntax.quotes, [&](const QuoteSyntax &candidate) {
    return literal.starts_with(candidate.delimiter);
  });
  if (quote == syntax.quotes.end())
    return;
  const bool isRaw = quote->isRaw || prefix.contains('r') || prefix.contains('R');
  if (isTemplateText)
    return decodeBody(tokens.getText(index), isRaw, !quote->isInterpolated, syntax, value);
  literal = literal.drop_front(quote->delimiter.size());
  literal.consume_back(prefix.drop_until([](char byte) { return byte == '#'; }));
  literal.consume_back(quote->delimiter);
  if (quote->stripsIndent)
    decodeBody(stripIndent(literal), isRaw, false, syntax, value);
  else
    decodeBody(literal, isRaw, false, syntax, value);
}

} // namespace tracelsp::generic
