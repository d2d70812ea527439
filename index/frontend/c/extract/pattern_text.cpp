#include "index/frontend/c/extract/pattern_text.h"

#include "index/support/byte_block.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>

namespace tracelsp {
namespace {

constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";

/// A placeholder's expression is only a label, so long ones, such as lambdas, are truncated.
constexpr size_t maxExpressionTokens = 64;

bool isReserved(char byte) {
  return byte == '\0' || isMarker(byte);
}

void appendByte(char byte, std::string &out) {
  if (isReserved(byte))
    out += replacementCharacter;
  else
    out += byte;
}

uint32_t consumeNumber(std::string_view &text, unsigned radix, size_t maxDigitCount) {
  uint32_t value = 0;
  for (; maxDigitCount > 0 && llvm::hexDigitValue(getByteAt(text, 0)) < radix; --maxDigitCount) {
    value = (value * radix) + llvm::hexDigitValue(text.front());
    text.remove_prefix(1);
  }
  return value;
}

void appendCodePoint(uint32_t value, std::string &out) {
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes = {};
  char *end = bytes.data();
  if (value < 0x80)
    appendByte(static_cast<char>(value), out);
  else if (llvm::ConvertCodePointToUTF8(value, end))
    out.append(bytes.data(), end);
}

/// `text` starts after the backslash.
void consumeEscape(std::string_view &text, std::string &out) {
  const char first = text.front();
  if (first >= '0' && first <= '7') {
    appendByte(static_cast<char>(consumeNumber(text, 8, 3)), out);
    return;
  }
  text.remove_prefix(first == '\r' && getByteAt(text, 1) == '\n' ? 2 : 1);
  constexpr std::string_view letters = "ntrabfve";
  constexpr std::string_view values = "\n\t\r\a\b\f\v\x1b";
  if (const size_t index = letters.find(first); index != std::string_view::npos) {
    out += values[index];
  } else if (first == 'x') {
    const uint32_t value = consumeNumber(text, 16, 8);
    value <= UINT8_MAX ? appendByte(static_cast<char>(value), out) : appendCodePoint(value, out);
  } else if (first == 'u' || first == 'U') {
    appendCodePoint(consumeNumber(text, 16, first == 'u' ? 4 : 8), out);
  } else if (first != '\n' && first != '\r') {
    appendByte(first, out);
  }
}

void decodeRawLiteral(std::string_view spelling, std::string &out) {
  const size_t open = spelling.find('(');
  if (open == std::string_view::npos)
    return;
  std::string_view body = spelling.substr(open + 1);
  if (body.size() >= open && body.back() == '"')
    body.remove_suffix(open);
  for (size_t index = 0; index < body.size(); ++index)
    if (body[index] != '\r' || getByteAt(body, index + 1) != '\n')
      appendByte(body[index], out);
}

} // namespace

void decodeLiteral(std::string_view spelling, std::string &out) {
  if (spelling.front() == 'R') {
    decodeRawLiteral(spelling, out);
    return;
  }
  const bool isClosed = spelling.size() > 1 && spelling.back() == spelling.front();
  std::string_view text = spelling.substr(1, spelling.size() - (isClosed ? 2 : 1));
  while (!text.empty()) {
    const size_t plain =
        findByteIf(text, 0, [](ByteBlock block) { return (block == '\\') | (block < ' '); });
    out += text.substr(0, plain);
    if (plain == text.size())
      return;
    const char byte = text[plain];
    text.remove_prefix(plain + 1);
    if (byte == '\\' && !text.empty())
      consumeEscape(text, out);
    else if (byte != '\r')
      appendByte(byte, out);
  }
}

size_t findNulEscape(std::string_view spelling) {
  size_t offset = spelling.starts_with('R') ? std::string_view::npos : spelling.find('\\');
  for (; offset != std::string_view::npos; offset = spelling.find('\\', offset + 2)) {
    std::string_view digits = spelling.substr(offset + 1);
    if (digits.starts_with('0') && consumeNumber(digits, 8, 3) == 0)
      break;
  }
  return offset;
}

void PatternText::addPlaceholder(char marker, std::string_view expression, std::string_view spec) {
  pattern += marker;
  placeholders.append(expression).append(1, '\0').append(spec).append(1, '\0');
}

void PatternText::addPlaceholder(char marker, Tokens expression, std::string_view spec) {
  const size_t shown = std::min(expression.size(), maxExpressionTokens);
  appendSpelling(expression.first(shown), placeholders);
  addPlaceholder(marker, shown < expression.size() ? " ..." : "", spec);
}

void PatternText::addChoice(std::string_view choices, Tokens expression, std::string_view spec) {
  addPlaceholder(marker::choiceOpen, expression, spec);
  pattern.append(choices).append(1, marker::choiceClose);
}

} // namespace tracelsp
