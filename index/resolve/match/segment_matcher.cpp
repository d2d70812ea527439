#include "index/resolve/match/segment_matcher.h"

#include "index/model/pattern.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <bitset>
#include <functional>

namespace tracelsp::resolve {
namespace {

/// Each placeholder is one level of recursion.
constexpr size_t maxPlaceholderCount = 512;

size_t findNameEnd(std::string_view text, size_t at, std::initializer_list<llvm::StringRef> names) {
  for (const llvm::StringRef name : names)
    if (at < text.size() && (text[at] | 0x20) == name.front() &&
        llvm::StringRef(text.substr(at)).starts_with_insensitive(name))
      return at + name.size();
  return at;
}

size_t findRealEnd(std::string_view text, size_t digits) {
  size_t end = skipWhile(text, digits, isDigit);
  if (end == digits)
    return findNameEnd(text, digits, {"infinity", "inf", "nan"});
  if (end + 1 < text.size() && isOneOf(text[end], ".,") && isDigit(text[end + 1]))
    end = skipWhile(text, end + 1, isDigit);
  if (end + 2 < text.size() && isOneOf(text[end], "eE") && isOneOf(text[end + 1], "+-"))
    end = skipWhile(text, end + 2, isDigit);
  return end;
}

/// Returns the digits of the number at `at`, after its sign or `0x`; empty if there is no number.
TextSpan findDigits(char kind, std::string_view text, size_t at) {
  if (kind == marker::hex) {
    const size_t digits =
        at + (at + 1 < text.size() && text[at] == '0' && (text[at + 1] | 0x20) == 'x' ? 2 : 0);
    const size_t end = skipWhile(text, digits, isHexDigit);
    if (end > digits)
      return {digits, end};
    return {at, digits > at
                    ? at + 1
                    : findNameEnd(text, at, {"(nil)", "(null)", "(ptrval)", "(____ptrval____)"})};
  }
  const size_t digits = at + (at < text.size() && isOneOf(text[at], "+-"));
  return {digits,
          kind == marker::real ? findRealEnd(text, digits) : skipWhile(text, digits, isDigit)};
}

/// Returns the end of the digit groups (`,234,567`) or the bare decimal point that start at `end`.
size_t findExtendedNumberEnd(char kind, std::string_view text, size_t end) {
  if (kind == marker::hex)
    return end;
  constexpr size_t maxGroupBytes = 52; // Of a 128-bit integer.
  text = text.substr(0, end + maxGroupBytes + 1);
  while (end < text.size() && text[end] == ',' && skipWhile(text, end + 1, isDigit) == end + 4)
    end += 4;
  return kind == marker::real && end < text.size() && text[end] == '.'
             ? skipWhile(text, end + 1, isDigit)
             : end;
}

/// Returns true if `at` is one space followed by a printing byte.
bool isSingleSpace(std::string_view text, size_t at) {
  return at + 1 < text.size() && text[at] == ' ' && static_cast<unsigned char>(text[at + 1]) > ' ';
}

/// Finds the first two bytes of `literal`, or only the first if the second is not a printing byte.
size_t findLiteral(std::string_view text, std::string_view literal, size_t from) {
  size_t at = text.find(literal.front(), from);
  if (literal.size() > 1 && static_cast<unsigned char>(literal[1]) > ' ')
    while (at != notFound && (at + 1 == text.size() || text[at + 1] != literal[1]))
      at = text.find(literal.front(), at + 1);
  return at;
}

/// The part of a segment before its first printing literal byte.
struct SegmentStart {
  std::bitset<256> bytes; ///< The bytes that it can match.
  size_t size = 0;
};

SegmentStart describeStart(std::string_view segment) {
  static const std::bitset<256> numberBytes = [] {
    std::bitset<256> bytes;
    for (const char byte : std::string_view("0123456789abcdefABCDEF+-.,xX()_ilnprtuvyILNTUY"))
      bytes[byte] = true;
    return bytes;
  }();
  SegmentStart head = {std::bitset<256>(1ULL << ' ' | 1 << '\t' | 1 << '\n' | 1 << '\r')};
  for (bool inChoice = false; head.size < segment.size(); ++head.size) {
    const char byte = segment[head.size];
    if (isNumberMarker(byte))
      head.bytes |= numberBytes;
    else if (byte == marker::character || byte == '\x1b')
      return {};
    else if (isMarker(byte))
      inChoice = byte != marker::choiceClose;
    else if (!inChoice && static_cast<unsigned char>(byte) > ' ')
      break;
    head.bytes[static_cast<unsigned char>(byte)] = true;
  }
  return head;
}

} // namespace

size_t SegmentMatcher::findNextStart(std::string_view segment, size_t from) const {
  const auto first = static_cast<unsigned char>(segment.front());
  if (first > ' ')
    return findLiteral(text_, segment, from);
  if (isSpace(segment.front()))
    return from == 0 ? 0 : skipWhile(text_, from, [](char byte) { return !isSpace(byte); });
  if (first == marker::integer)
    return skipWhile(text_, from, [](char byte) { return !isDigit(byte) && byte != '-'; });

  return isNumberMarker(segment.front()) ? skipWhile(text_, from, isSpace) : from;
}

size_t SegmentMatcher::skipStart(std::string_view segment, size_t start) const {
  size_t end = start;
  if (isSpace(segment.front()))
    end = skipWhile(text_, start, isSpace);
  else if (isNumberMarker(segment.front()))
    if (const TextSpan digits = findDigits(segment.front(), text_, start); digits.size() > 0)
      end = digits.end;
  return std::max(end, start + 1);
}

std::optional<SegmentMatch> SegmentMatcher::find(std::string_view segment, size_t from) {
  placeholders_.clear();
  if (segment.empty())
    return from <= text_.size() ? std::optional(SegmentMatch{{from, from}}) : std::nullopt;
  // A placeholder may start almost anywhere, so search for the literal text after it.
  const SegmentStart head = isMarker(segment.front()) || isSpace(segment.front())
                                ? describeStart(segment)
                                : SegmentStart();
  const std::string_view anchor = segment.substr(head.size > 0 ? head.size : segment.size());
  const auto mayStart = [&](char byte) { return head.bytes[static_cast<unsigned char>(byte)]; };
  std::optional<size_t> anchoredAt;
  while (from <= text_.size() && steps_ > 0) {
    if (!anchor.empty() && anchoredAt < from) {
      anchoredAt = findLiteral(text_, anchor, from);
      if (anchoredAt == notFound)
        break;
      from += skipBackWhile(text_.substr(from), *anchoredAt - from, mayStart);
    }
    const size_t start = findNextStart(segment, from);
    if (start == notFound)
      break;
    spacingChangeCount_ = 0;
    placeholders_.clear();
    if (const size_t end = match(segment, start); end != notFound)
      return SegmentMatch{{start, end}, spacingChangeCount_};
    from = skipStart(segment, start);
    if (head.size > 0 && from < text_.size())
      from = std::min(skipWhile(text_, from, std::not_fn(mayStart)),
                      anchoredAt >= from ? *anchoredAt : notFound);
  }
  return std::nullopt;
}

std::optional<SegmentMatch> SegmentMatcher::findNext(std::string_view segment,
                                                     const SegmentMatch &last) {
  return find(segment, segment.empty() ? last.span.begin + 1 : skipStart(segment, last.span.begin));
}

size_t SegmentMatcher::match(std::string_view rest, size_t at) {
  size_t used = 0;
  while (used < rest.size() && --steps_ > 0) {
    const char byte = rest[used];
    if (static_cast<unsigned char>(byte) > ' ') {
      if (at >= text_.size() || text_[at] != byte)
        return notFound;
      ++at;
      ++used;
    } else if (byte == ' ' && isSingleSpace(rest, used) && isSingleSpace(text_, at) && used > 0) {
      ++at;
      ++used;
    } else if (isSpace(byte)) {
      const size_t expected = skipWhile(rest, used, isSpace) - used;
      const size_t found = skipWhile(text_, at, isSpace) - at;
      steps_ -= static_cast<int64_t>(found);
      // Whitespace may be trimmed at the ends of a line, and two runs merge around an empty value.
      if (found == 0 && at != 0 && at != text_.size() && !isSpace(text_[at - 1]))
        return notFound;
      const bool isBesidePlaceholder =
          used == 0 || used + expected == rest.size() || isMarker(rest[used + expected]);
      used += expected;
      spacingChangeCount_ +=
          isBesidePlaceholder ? found < expected && at + found < text_.size() : found != expected;
      const bool beforeValue = used == rest.size() || rest[used] == marker::character;
      at += beforeValue ? std::min(found, expected) : found;
    } else if (isNumberMarker(byte)) {
      return matchNumber(byte, rest.substr(used + 1), at);
    } else if (byte == marker::character) {
      return matchCharacter(rest.substr(used + 1), at);
    } else if (byte == marker::choiceOpen) {
      return matchChoice(rest.substr(used + 1), at);
    } else if (byte == '\x1b') {
      // The log's escape sequences are removed, along with any value inside them.
      for (const size_t end = used + getEscapeSequenceSize(rest.substr(used)); used < end; ++used)
        if (startsPlaceholder(rest[used]))
          placeholders_.emplace_back(at, at);
    } else {
      at += at < text_.size() && text_[at] == byte;
      ++used;
    }
  }
  return steps_ > 0 ? at : notFound;
}

size_t SegmentMatcher::matchAfterPlaceholder(std::string_view rest, TextSpan placeholder) {
  if (placeholders_.size() >= maxPlaceholderCount)
    return notFound;
  const uint32_t spacingChangeCount = spacingChangeCount_;
  const size_t placeholderCount = placeholders_.size();
  placeholders_.push_back(placeholder);
  const size_t end = match(rest, placeholder.end);
  if (end == notFound) {
    placeholders_.truncate(placeholderCount);
    spacingChangeCount_ = spacingChangeCount;
  }
  return end;
}

size_t SegmentMatcher::matchNumber(char kind, std::string_view rest, size_t at) {
  const size_t begin = skipWhile(text_, at, isSpace);
  const TextSpan digits = findDigits(kind, text_, begin);
  steps_ -= static_cast<int64_t>(digits.end - at);
  if (digits.size() == 0)
    return notFound;
  size_t end = matchAfterPlaceholder(rest, {begin, digits.end});
  if (end != notFound || rest.empty())
    return end;
  // `%'d` groups digits, and `%#.0f` ends in a decimal point.
  if (const size_t extendedEnd = findExtendedNumberEnd(kind, text_, digits.end);
      extendedEnd > digits.end &&
      (end = matchAfterPlaceholder(rest, {begin, extendedEnd})) != notFound)
    return end;
  // `%-5d` pads on the right.
  if (const size_t padded = skipWhile(text_, digits.end, isSpace);
      padded > digits.end && !isSpace(rest.front()) && !isNumberMarker(rest.front()) &&
      (padded > digits.end + 1 || !isIdentifierByte(rest.front()))) {
    // One space is more often a separator than padding.
    spacingChangeCount_ += padded == digits.end + 1;
    return matchAfterPlaceholder(rest, {begin, padded});
  }
  // Any split of two adjacent numbers matches; the value extractor marks both as uncertain.
  if (rest.front() == kind && kind != marker::real)
    return digits.size() > 1 ? matchAfterPlaceholder(rest, {begin, digits.begin + 1}) : notFound;
  if (!isHexDigit(rest.front()) && !isMarker(rest.front()) && !isOneOf(rest.front(), ".,"))
    return notFound;
  for (size_t cut = digits.end - 1; cut > digits.begin && end == notFound && steps_ > 0; --cut)
    end = matchAfterPlaceholder(rest, {begin, cut});
  return end;
}

size_t SegmentMatcher::matchCharacter(std::string_view rest, size_t at) {
  if (at < text_.size()) {
    const size_t size = llvm::getNumBytesForUTF8(text_[at]);
    const size_t end =
        matchAfterPlaceholder(rest, {at, at + size <= text_.size() ? at + size : at + 1});
    if (end != notFound)
      return end;
  }
  // The character may be the newline, or whitespace that was trimmed.
  return at == text_.size() ? matchAfterPlaceholder(rest, {at, at}) : notFound;
}

size_t SegmentMatcher::matchChoice(std::string_view rest, size_t at) {
  llvm::SmallVector<size_t, 4> ends;
  const uint32_t spacingChangeCount = spacingChangeCount_;
  for (bool isLast = false; !isLast;) {
    const size_t size = skipWhile(rest, 0, [](char byte) { return !isMarker(byte); });
    if (const size_t end = match(rest.substr(0, size), at); end != notFound)
      ends.push_back(end);
    isLast = size == rest.size() || rest[size] != marker::choiceOr;
    rest.remove_prefix(std::min(size + 1, rest.size()));
  }
  spacingChangeCount_ = spacingChangeCount;
  if (ends.size() > 1) {
    std::ranges::sort(ends, std::greater());
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  }
  for (const size_t optionEnd : ends)
    if (const size_t end = matchAfterPlaceholder(rest, {at, optionEnd}); end != notFound)
      return end;
  return notFound;
}

} // namespace tracelsp::resolve
