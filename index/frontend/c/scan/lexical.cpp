#include "index/frontend/c/scan/lexical.h"

#include "index/support/byte_block.h"

#include <algorithm>
#include <string>

namespace tracelsp {
namespace {

constexpr size_t maxRawDelimiterBytes = 16;
constexpr uint32_t maxCharacterLiteralBytes = 14;

uint32_t clampToSize(std::string_view text, size_t found) {
  return static_cast<uint32_t>(std::min(found, text.size()));
}

bool hasRawPrefix(std::string_view text, uint32_t quote) {
  if (getByteAt(text, quote - 1) != 'R')
    return false;
  const uint32_t start = findWordStart(text, quote);
  const std::string_view prefix = text.substr(start, quote - start);
  return prefix == "R" || prefix == "LR" || prefix == "uR" || prefix == "UR" || prefix == "u8R";
}

} // namespace

uint32_t findLogicalLineEnd(std::string_view text, uint32_t offset) {
  uint32_t end = clampToSize(text, text.find('\n', offset));
  while (end < text.size() && isSpliced(text, end))
    end = clampToSize(text, text.find('\n', end + 1));
  return end;
}

StringEnd skipString(std::string_view text, uint32_t offset) {
  if (hasRawPrefix(text, offset)) {
    const std::string_view start = text.substr(offset + 1, maxRawDelimiterBytes + 1);
    if (const size_t open = start.find('('); open != std::string_view::npos) {
      const std::string close = std::string(")").append(start.substr(0, open)).append("\"");
      const size_t found = text.find(close, offset + open + 2);
      if (found == std::string_view::npos)
        return {static_cast<uint32_t>(text.size()), false};
      return {static_cast<uint32_t>(found + close.size()), true};
    }
  }
  const auto matchEnds = [](ByteBlock block) { return (block == '"') | (block == '\n'); };
  for (uint32_t end = offset;;) {
    end = findByteIf(text, end + 1, matchEnds);
    if (end >= text.size() || (text[end] == '\n' && !isSpliced(text, end)))
      return {clampToSize(text, end), false};
    if (text[end] == '\n')
      continue;
    uint32_t backslashCount = 0;
    while (text[end - 1 - backslashCount] == '\\')
      ++backslashCount;
    if (backslashCount % 2 == 0)
      return {end + 1, true};
  }
}

uint32_t skipCharacter(std::string_view text, uint32_t offset) {
  if (isDigitByte(text[findWordStart(text, offset)]))
    return offset + 1;
  const uint32_t limit = clampToSize(text, offset + maxCharacterLiteralBytes);
  for (uint32_t next = offset + 1; next < limit && text[next] != '\n'; ++next) {
    if (text[next] == '\'')
      return next + 1;
    if (text[next] == '\\')
      ++next;
  }
  return offset + 1;
}

uint32_t skipComment(std::string_view text, uint32_t offset) {
  const char second = getByteAt(text, offset + 1);
  if (second == '/')
    return findLogicalLineEnd(text, offset);
  if (second != '*')
    return offset + 1;
  const size_t close = findSubstring(text, "*/", offset + 2);
  return static_cast<uint32_t>(close == std::string_view::npos ? text.size() : close + 2);
}

} // namespace tracelsp
