#include "index/resolve/retrieve/pattern_line.h"

#include <algorithm>
#include <functional>

namespace tracelsp::resolve {

PatternLine PatternLine::getAt(std::string_view pattern, size_t offset) {
  const auto prints = [](char byte) {
    return static_cast<unsigned char>(byte) > ' ' || isMarker(byte);
  };
  size_t end = std::min(pattern.find('\n', offset), pattern.size());
  // A newline in a choice does not end the line.
  for (size_t at = offset; end < pattern.size() && (at = pattern.substr(0, end).find(
                                                        marker::choiceOpen, at)) != notFound;) {
    at = std::min(pattern.find(marker::choiceClose, at), pattern.size());
    if (at > end)
      end = std::min(pattern.find('\n', at), pattern.size());
  }
  const std::string_view line = pattern.substr(0, end);
  size_t begin = offset;
  while (begin < end && !prints(line[begin]))
    begin += line[begin] == '\x1b' ? getEscapeSequenceSize(line.substr(begin)) : 1;
  size_t last = begin;
  for (size_t at = begin; at < end;) {
    const size_t escape = std::min(line.find('\x1b', at), end);
    if (const size_t text = skipBackWhile(line, escape, std::not_fn(prints)); text > at)
      last = text;
    at = escape < end ? escape + getEscapeSequenceSize(line.substr(escape)) : end;
  }
  return {pattern, {offset, end}, {begin, last}};
}

PatternLine PatternLine::getFirst(std::string_view pattern) {
  PatternLine line = getAt(pattern, 0);
  while (line.getText().empty() && line.span.end + 1 < pattern.size())
    line = getAt(pattern, line.span.end + 1);
  return line;
}

std::optional<PatternLine> PatternLine::getNext() const {
  if (span.end + 1 >= pattern.size())
    return std::nullopt;
  return getAt(pattern, span.end + 1);
}

std::optional<PatternLine> PatternLine::getPrevious() const {
  std::optional<PatternLine> previous;
  for (std::optional line = getAt(pattern, 0); line && line->span.begin < span.begin;
       line = line->getNext())
    previous = line;
  return previous;
}

bool PatternLine::isTerminated() const {
  constexpr char endOfLastChoice[] = {'\n', marker::choiceClose, '\0'};
  return span.end < pattern.size() || pattern.ends_with(endOfLastChoice);
}

bool PatternLine::hasOnlyPlaceholders() const {
  return std::ranges::all_of(getText(), [](char byte) { return isSpace(byte) || isMarker(byte); });
}

size_t PatternLine::countPlaceholdersBefore() const {
  return std::ranges::count_if(pattern.substr(0, span.begin), startsPlaceholder);
}

} // namespace tracelsp::resolve
