#include "protocol/json_writer.h"

#include "index/support/utf8.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace tracelsp {
namespace {

constexpr std::array<bool, 256> isPlainByte = [] {
  std::array<bool, 256> plain{};
  for (unsigned byte = ' '; byte <= '~'; ++byte)
    plain[byte] = byte != '"' && byte != '\\';
  return plain;
}();

void appendEscape(std::string &out, unsigned char byte) {
  out += '\\';
  if (byte == '"' || byte == '\\') {
    out += static_cast<char>(byte);
  } else if (byte == '\n') {
    out += 'n';
  } else if (byte == '\t') {
    out += 't';
  } else {
    out += "u00";
    out += llvm::hexdigit(byte >> 4, true);
    out += llvm::hexdigit(byte & 15, true);
  }
}

/// Appends the first character of `text` and returns the number of bytes consumed.
size_t appendNonPlainCharacter(std::string &out, std::string_view text) {
  const size_t size = getCharacterSize(text);
  if (size == 0)
    out += replacementCharacter;
  else if (size == 1)
    appendEscape(out, text[0]);
  else if (text[0] == '\xC2' && static_cast<unsigned char>(text[1]) < 0xA0)
    appendEscape(out, text[1]); // JSON allows C1 controls; terminals execute them.
  else
    out.append(text.data(), size);
  return std::max<size_t>(size, 1);
}

} // namespace

JsonWriter &JsonWriter::writeKey(std::string_view name) {
  openBracket('"');
  out_ += name;
  out_ += '"';
  out_ += ':';
  return *this;
}

void JsonWriter::writeString(std::string_view text) {
  beginValue();
  out_ += '"';
  while (!text.empty()) {
    size_t plain = 0;
    while (plain < text.size() && isPlainByte[static_cast<unsigned char>(text[plain])])
      ++plain;
    out_.append(text.data(), plain);
    text.remove_prefix(plain);
    if (!text.empty())
      text.remove_prefix(appendNonPlainCharacter(out_, text));
  }
  out_ += '"';
}

void JsonWriter::writeNumber(int64_t value) {
  std::array<char, 24> digits;
  writeRaw({digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr});
}

void JsonWriter::writeRaw(std::string_view json) {
  beginValue();
  out_ += json;
}

} // namespace tracelsp
