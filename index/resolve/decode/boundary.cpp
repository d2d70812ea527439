#include "index/resolve/decode/boundary.h"

#include "index/resolve/decode/log_prefix.h"

#include <algorithm>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxInspectedBytes = 160;
constexpr unsigned maxWordPairCount = 6;

/// Counts every non-ASCII byte as a lower-case letter.
bool isLetterByte(char byte) {
  return isAsciiLetter(byte) || !isAscii(byte);
}
bool isLowerCaseByte(char byte) {
  return isLetterByte(byte) && !isUpper(byte);
}

/// Returns true for a word of a sentence, unlike `INFO`, `host1` or `sshd[1]:`.
bool isPlainWord(std::string_view token) {
  if (token.ends_with(','))
    token.remove_suffix(1);
  return !token.empty() && startsWord(token, 0) && std::ranges::all_of(token, isLetterByte) &&
         !isUpper(token.back());
}

bool separatesWords(std::string_view text, size_t offset) {
  return text[offset] == ' ' && offset >= 2 && offset + 2 < text.size() &&
         isLowerCaseByte(text[offset - 1]) && isLowerCaseByte(text[offset + 1]) &&
         isLetterByte(text[offset - 2]) && isLetterByte(text[offset + 2]);
}

bool isTimeOrLevel(std::string_view token) {
  const size_t nameEnd =
      skipBackWhile(token, token.size(), [](char byte) { return byte == ':' || byte == ']'; });
  return isTimestamp(token) ||
         (nameEnd < token.size() &&
          parseLevelWord(
              TextSpan(skipBackWhile(token, nameEnd, isIdentifierByte), nameEnd).in(token)));
}

/// Returns true for `java.io.IOException:` and `TypeError:`, after which a runtime prints a
/// message.
bool isExceptionLabel(std::string_view token) {
  return token.ends_with("Exception:") || token.ends_with("Error:");
}

/// Returns true for the `+3ms` that JavaScript's `debug` appends.
bool isElapsedTime(std::string_view token) {
  const size_t unit = skipWhile(token, 1, isDigit);
  return token.starts_with('+') && unit > 1 &&
         (token.substr(unit) == "ms" ||
          (unit + 1 == token.size() && isOneOf(token.back(), "smhd")));
}

/// Sentences before the last time, level or exception type belong to another program, which quotes
/// this one.
uint8_t countWordPairsAfterHeader(std::string_view text) {
  uint8_t count = 0;
  size_t checkedBegin = text.size();
  for (size_t offset = text.size(); offset-- > 0 && count < maxWordPairCount;) {
    if (!separatesWords(text, offset))
      continue;
    while (checkedBegin > offset + 1) {
      const std::string_view token = getTokenBefore(text, checkedBegin);
      if (isTimeOrLevel(token) || isExceptionLabel(token))
        return count;
      checkedBegin = token.data() - text.data();
    }
    ++count;
  }
  return count;
}

} // namespace

unsigned countWordPairs(std::string_view text) {
  text = text.substr(0, maxInspectedBytes);
  unsigned count = 0;
  for (size_t offset = 0; offset < text.size() && count < maxWordPairCount; ++offset)
    count += separatesWords(text, offset);
  return count;
}

Boundary classifyStart(const DecodedText &decoded, size_t offset) {
  const size_t contentBegin = offset < decoded.contentBegin ? 0 : decoded.contentBegin;
  const std::string_view text = decoded.text.substr(contentBegin);
  offset -= contentBegin;
  const size_t end = skipBackWhile(text, offset, isSpace);
  if (end == 0)
    return {};
  const std::string_view gap = TextSpan(end, offset).in(text);
  const std::string_view before = TextSpan(end - std::min(end, maxInspectedBytes), end).in(text);
  const uint8_t pairCount = countWordPairsAfterHeader(before);
  if (gap.empty())
    return {isOneOf(before.back(), ":]|>=,;\"'") ? Boundary::Token : Boundary::Sentence, pairCount};
  const std::string_view token = getTokenBefore(before, before.size());
  if (endsPrefix(token) || gap != " " || parseLevelWord(token))
    return {Boundary::Delimiter, pairCount};
  if (!isPlainWord(token))
    return {token.back() == ',' ? Boundary::Sentence : Boundary::Token, pairCount};
  // A capital after a single word starts a sentence: the word is a host or a program.
  const bool startsSentence =
      pairCount == 0 && offset < text.size() && isUpper(text[offset]) && !isUpper(token[0]);
  return {startsSentence ? Boundary::Token : Boundary::Sentence, pairCount};
}

Boundary classifyEnd(std::string_view text, size_t offset) {
  const size_t begin = skipWhile(text, offset, isSpace);
  if (begin == text.size())
    return {};
  const std::string_view gap = TextSpan(offset, begin).in(text);
  const std::string_view after = text.substr(begin, maxInspectedBytes);
  if (std::ranges::none_of(after, [](char byte) { return isLetterByte(byte) || isDigit(byte); }))
    return {Boundary::Token};
  const std::string_view token = getTokenAfter(after, 0);
  const bool isField =
      gap.empty() ? isOneOf(token[0], "\"'|") || (isOneOf(token[0], ",;") && token.size() > 1)
                  : isOneOf(token[0], "[({<|@#") || gap != " " || token == "-" ||
                        isElapsedTime(token) || (isAsciiLetter(token[0]) && token.contains('='));
  return {isField ? Boundary::Delimiter : Boundary::Sentence,
          static_cast<uint8_t>(countWordPairs(after))};
}

} // namespace tracelsp::resolve
