#include "index/resolve/decode/log_prefix.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <array>
#include <utility>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxPrefixBytes = 640;

/// Returns the end of `shape` at `offset` of `text`, or `notFound`. In `shape`, `9` is a digit, `#`
/// a run of digits, `_` any number of spaces, `*` a token and `A` a letter.
size_t matchShape(std::string_view text, size_t offset, std::string_view shape) {
  for (const char element : shape) {
    const size_t begin = offset;
    if (element == '_') {
      offset = skipWhile(text, offset, [](char byte) { return byte == ' '; });
      continue;
    }
    if (element == '#')
      offset = skipWhile(text, offset, isDigit);
    else if (element == '*')
      offset = skipWhile(text, offset, isNotSpace);
    else if (offset < text.size())
      offset += element == '9'   ? isDigit(text[offset])
                : element == 'A' ? isAsciiLetter(text[offset])
                                 : text[offset] == element;
    if (offset == begin)
      return notFound;
  }
  return offset;
}

size_t matchAnyShape(std::string_view text, size_t offset,
                     std::initializer_list<std::string_view> shapes) {
  for (const std::string_view shape : shapes)
    if (const size_t end = matchShape(text, offset, shape); end != notFound)
      return end;
  return notFound;
}

/// Skips syslog's `host program[pid]: `. The pid is optional only after syslog's own date format.
size_t skipSyslogHeader(std::string_view text, size_t offset, bool requiresPid) {
  const size_t end = matchShape(text, offset, "* * ");
  if (end == notFound)
    return offset;
  const std::string_view host = getTokenAfter(text, offset);
  const std::string_view tag = getTokenBefore(text, end);
  const bool isHeader = isIdentifierByte(host.back()) && isIdentifierByte(tag.front()) &&
                        tag.ends_with(requiresPid ? "]:" : ":");
  return isHeader ? end : offset;
}

/// Returns the end of the one header at `offset`, or `notFound`.
size_t skipHeader(std::string_view text, size_t offset) {
  if (isDigit(text[offset])) {
    const size_t time = matchAnyShape(
        text, offset, {"9999-99-99T99:99:9* ", "9999-99-99 99:99:9* ", "9999/99/99 99:99:9* "});
    return time != notFound ? skipSyslogHeader(text, time, /*requiresPid=*/true)
                            : matchShape(text, offset, "#:99:9* ");
  }
  if (text[offset] == '[' || text[offset] == '<')
    return matchAnyShape(text, offset,
                         {"[_#.#] ", "<#>[_#.#] ", "[9999-99-99T* ", "[9999-99-99 99:* "});
  if (const size_t time = matchShape(text, offset, "AAA _# 99:99:9* "); time != notFound)
    return skipSyslogHeader(text, time, /*requiresPid=*/false);
  if (offset > 0)
    return matchAnyShape(text, offset, {"> ", "stdAAA F ", "stdAAA P "});
  // Compose writes `service_1 | ` or `service-1 | `.
  const std::string_view service = getTokenAfter(text, 0);
  return isAsciiLetter(text[0]) && isDigit(service.back()) ? matchShape(text, 0, "* _| ")
                                                           : matchShape(text, 0, "> ");
}

/// Returns true if `number`, which is at neither end of `prefix`, is a process or thread id.
bool isThreadId(std::string_view prefix, TextSpan number) {
  const llvm::StringRef before = prefix.substr(0, number.begin);
  const char next = prefix[number.end];
  // `[412]`, `412]`, `[T7]` and `412#0`, but not the end of a time, a date or a `file:line`.
  if (next == ']' || next == '#')
    return isOneOf(before.back(), "[ T/-");
  // The column before logcat's level letter, or after the time in glog's header.
  if (before.back() == ' ' && next == ' ' &&
      ((matchShape(prefix, number.end, " A ") != notFound &&
        isOneOf(prefix[number.end + 1], "VDIWEF")) ||
       matchShape(prefix, 0, "A# 99:99:99.#_") == number.begin))
    return true;
  const llvm::StringRef head = before.rtrim("=:\" ");
  const llvm::StringRef key = head.substr(skipBackWhile(head, head.size(), isAsciiLetter));
  return key.equals_insensitive("tid") || key.equals_insensitive("pid") ||
         key.equals_insensitive("thread");
}

} // namespace

size_t findContentBegin(std::string_view text) {
  text = text.substr(0, maxPrefixBytes);
  size_t begin = 0;
  for (size_t end = 0; begin < text.size() && (end = skipHeader(text, begin)) != notFound;)
    begin = end;
  return begin;
}

std::optional<Level> parseLevelWord(std::string_view word) {
  static constexpr auto levels = std::to_array<std::pair<std::string_view, Level>>({
      {"trace", Level::Trace},
      {"finest", Level::Trace},
      {"finer", Level::Trace},
      {"fine", Level::Debug},
      {"debug", Level::Debug},
      {"dbg", Level::Debug},
      {"info", Level::Info},
      {"log", Level::Info},
      {"notice", Level::Info},
      {"warn", Level::Warning},
      {"warning", Level::Warning},
      {"err", Level::Error},
      {"error", Level::Error},
      {"severe", Level::Error},
      {"critical", Level::Fatal},
      {"fatal", Level::Fatal},
      {"panic", Level::Fatal},
  });
  if (!word.empty() && isDigit(word.back()))
    word.remove_suffix(1);
  for (const auto &[name, level] : levels)
    if (name.size() == word.size() && name[0] == (word[0] | 0x20) &&
        llvm::StringRef(name).equals_insensitive(word))
      return level;
  return std::nullopt;
}

bool isTimestamp(std::string_view token) {
  // The numbers may be masked, which leaves one digit of each and three of a fraction.
  if (token.size() <= 4 || !(isDigit(token.back()) || isDigit(token[token.size() - 2])))
    return false;
  const auto colonCount = std::ranges::count(token, ':');
  return std::ranges::count_if(token, isDigit) >= (colonCount >= 2 ? 3 : 4) &&
         (colonCount > 0 || token.contains('.'));
}

bool startsWithTimestamp(std::string_view text) {
  const std::string_view start = text.substr(0, 16);
  return !start.empty() && !isSpace(start[0]) &&
         std::ranges::count_if(start, isDigit) >= (start[0] == '[' ? 4 : 6) &&
         start.find_first_of(":.-/") != notFound;
}

bool endsPrefix(std::string_view token) {
  return isOneOf(token.back(), ":]|>") || (isTimestamp(token) && isDigit(token.back())) ||
         token == "-" || (isUpper(token.back()) && parseLevelWord(token));
}

size_t guessPrefixEnd(std::string_view text, size_t limit) {
  text = text.substr(0, std::min(limit, maxPrefixBytes));
  size_t prefixEnd = 0;
  for (size_t offset = skipWhile(text, 0, isSpace); offset < text.size();) {
    const std::string_view token = getTokenAfter(text, offset);
    offset = skipWhile(text, offset + token.size(), isSpace);
    if (offset < text.size() && endsPrefix(token))
      prefixEnd = offset;
  }
  return prefixEnd;
}

size_t findLabelEnd(std::string_view text, size_t contentBegin) {
  constexpr unsigned maxTokenCount = 4;
  if (text.substr(0, contentBegin).ends_with(": "))
    return contentBegin - 1;
  size_t end = contentBegin;
  for (unsigned count = 0; count < maxTokenCount; ++count) {
    const std::string_view token =
        getTokenAfter(text.substr(0, maxPrefixBytes), std::min(end, maxPrefixBytes));
    end = token.data() + token.size() - text.data();
    const std::string_view name = token.substr(0, token.size() - 1);
    if (parseLevelWord(token) || parseLevelWord(name))
      return 0;
    if (token.ends_with(':') && hasWord(name))
      return end;
  }
  return 0;
}

uint32_t hashThreadIds(std::string_view prefix) {
  prefix = prefix.substr(0, maxPrefixBytes);
  uint32_t hash = 0;
  for (size_t offset = 1; offset < prefix.size(); ++offset) {
    const TextSpan number(offset, skipWhile(prefix, offset, isDigit));
    if (number.size() > 0 && number.end < prefix.size() && isThreadId(prefix, number))
      for (const char digit : number.in(prefix))
        hash = hash * 31 + digit;
    offset = number.end;
  }
  return hash;
}

size_t AffixHasher::addToken(std::string_view text, size_t offset) {
  const size_t end = std::max(skipWhile(text, offset, isIdentifierByte), offset + 1);
  const std::string_view token = TextSpan(offset, end).in(text);
  if (isSpace(token.front()))
    return end;
  // Each term is even, because `getHash` overwrites the lowest bit.
  if (parseLevelWord(token))
    hash_ = hash_ * 131 + 4;
  else if (std::ranges::any_of(token, isDigit))
    hash_ = hash_ * 131 + 2;
  else
    for (const char byte : token)
      hash_ = hash_ * 131 + byte * 2;
  return end;
}

uint32_t hashAffix(std::string_view affix) {
  AffixHasher hasher;
  for (size_t offset = 0; offset < affix.size();)
    offset = hasher.addToken(affix, offset);
  return hasher.getHash();
}

SharedPrefix findSharedPrefix(std::string_view prefix, std::string_view text) {
  prefix = prefix.substr(0, maxPrefixBytes);
  text = text.substr(0, 2 * maxPrefixBytes);
  size_t prefixOffset = 0;
  size_t textOffset = 0;
  size_t lastTokenBegin = 0;
  while (prefixOffset < prefix.size() && textOffset < text.size()) {
    const size_t prefixDigits = skipWhile(prefix, prefixOffset, isSpace);
    const size_t textDigits = skipWhile(text, textOffset, isSpace);
    if (prefixDigits < prefix.size() && isDigit(prefix[prefixDigits]) && textDigits < text.size() &&
        isDigit(text[textDigits])) {
      prefixOffset = skipWhile(prefix, prefixDigits, isDigit);
      textOffset = skipWhile(text, textDigits, isDigit);
    } else if (prefix[prefixOffset] == text[textOffset]) {
      ++prefixOffset;
      if (isSpace(text[textOffset++]))
        lastTokenBegin = textOffset;
    } else {
      break;
    }
  }
  const bool isComplete = skipWhile(prefix, prefixOffset, isSpace) == prefix.size();
  return {isComplete ? textOffset : lastTokenBegin, isComplete};
}

std::string_view getTokenBefore(std::string_view text, size_t offset) {
  const size_t end = skipBackWhile(text, offset, isSpace);
  return TextSpan(skipBackWhile(text, end, isNotSpace), end).in(text);
}

std::string_view getTokenAfter(std::string_view text, size_t offset) {
  const size_t begin = skipWhile(text, offset, isSpace);
  return TextSpan(begin, skipWhile(text, begin, isNotSpace)).in(text);
}

} // namespace tracelsp::resolve
