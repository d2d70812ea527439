#include "server/render/escaping.h"

#include "index/log/log_summary.h"
#include "index/store/tokenizer.h"
#include "index/support/utf8.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp {
namespace {

/// `character` has several bytes. UTF-8 sequences compare in code point order.
bool isControl(std::string_view character) {
  const bool c1 = character <= "\xC2\x9F";
  const bool separatorOrOverride = character >= "\u2028" && character <= "\xE2\x80\xAE";
  const bool isolate = character >= "\xE2\x81\xA6" && character <= "\u2069";
  return c1 || separatorOrOverride || isolate;
}

void appendEscape(std::string &out, unsigned char byte) {
  out += '\\';
  if (byte == '\n') {
    out += 'n';
  } else if (byte == '\r') {
    out += 'r';
  } else if (byte == '\t') {
    out += 't';
  } else {
    out += 'x';
    out += llvm::hexdigit(byte >> 4, true);
    out += llvm::hexdigit(byte & 15, true);
  }
}

} // namespace

void appendEscapedText(std::string &out, std::string_view text, TabHandling tabs) {
  while (true) {
    size_t plain = 0;
    while (plain < text.size() && llvm::isPrint(text[plain]))
      ++plain;
    out.append(text.data(), plain);
    text.remove_prefix(plain);
    if (text.empty())
      return;
    const std::string_view character = text.substr(0, std::max<size_t>(getCharacterSize(text), 1));
    if (character.size() > 1 ? !isControl(character)
                             : tabs == TabHandling::Keep && character == "\t")
      out += character;
    else
      for (const char byte : character)
        appendEscape(out, byte);
    text.remove_prefix(character.size());
  }
}

std::string escapeText(std::string_view text, TabHandling tabs) {
  std::string safe;
  appendEscapedText(safe, text, tabs);
  return safe;
}

std::string escapeCsvField(std::string_view text) {
  std::string field = escapeText(text);
  const llvm::StringRef trimmed = llvm::StringRef(field).trim();
  if (!trimmed.empty() && llvm::StringRef("=+-@").contains(trimmed.front()) &&
      !parseDecimalNumber(trimmed))
    field.insert(0, "'");
  // Some locales split a row at semicolons.
  if (field.find_first_of(",;\"") == std::string::npos)
    return field;
  return '"' + llvm::join(llvm::split(field, '"'), "\"\"") + '"';
}

std::string_view getPlainLogText(std::string_view line, std::string &storage) {
  if (line.starts_with(utf8ByteOrderMark))
    line.remove_prefix(utf8ByteOrderMark.size());
  while (line.ends_with('\r'))
    line.remove_suffix(1);
  if (!line.contains('\x1b'))
    return line;
  storage.clear();
  for (size_t escape = 0; (escape = line.find('\x1b')) != std::string_view::npos;) {
    storage += line.substr(0, escape);
    line.remove_prefix(escape + getEscapeSequenceSize(line.substr(escape)));
  }
  return storage += line;
}

std::string truncateText(std::string_view text, size_t maxBytes) {
  if (text.size() <= maxBytes)
    return std::string(text);
  while (maxBytes > 0 && (text[maxBytes] & 0xC0) == 0x80)
    --maxBytes;
  return std::string(text.substr(0, maxBytes)) + "…";
}

} // namespace tracelsp
