#include "index/resolve/match/value_extractor.h"

#include "index/resolve/match/pattern_matcher.h"

#include <llvm/ADT/StringRef.h>

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace tracelsp::resolve {
namespace {

struct PlaceholderSpan {
  TextSpan span;
  char kind = marker::any;
  /// True if the boundary with the previous placeholder is unknown.
  bool joined = false;
  bool certain = true;
};
using PlaceholderSpans = llvm::SmallVector<PlaceholderSpan, 8>;

/// Returns, for each segment, whether it also matches further right.
llvm::SmallVector<bool, 8> findMovableSegments(SegmentMatcher &matcher, const Segments &segments,
                                               llvm::ArrayRef<SegmentMatch> segmentMatches) {
  llvm::SmallVector<bool, 8> movable(segments.size());
  size_t limit = segmentMatches.back().span.begin;
  for (size_t index = segments.size() - 1; index-- > 0;) {
    SegmentMatch last = segmentMatches[index];
    if (segments[index].empty()) {
      movable[index] = index > 0 && last.span.begin < limit;
      continue;
    }
    for (auto next = matcher.findNext(segments[index], last);
         next && next->span.size() > 0 && next->span.end <= limit;
         next = matcher.findNext(segments[index], last))
      last = *next;
    movable[index] = last.span != segmentMatches[index].span;
    limit = last.span.begin;
  }
  return movable;
}

void addTypedPlaceholders(SegmentMatcher &matcher, std::string_view segment,
                          const SegmentMatch &segmentMatch, bool joined,
                          PlaceholderSpans &placeholders) {
  const bool isMatched = matcher.find(segment, segmentMatch.span.begin).has_value();
  size_t index = 0;
  for (size_t at = 0; at < segment.size(); ++at) {
    if (!startsPlaceholder(segment[at]))
      continue;
    PlaceholderSpan placeholder{isMatched ? matcher.getPlaceholders()[index++] : segmentMatch.span,
                                segment[at], joined, isMatched};
    const auto isNumber = [](char kind) { return kind >= marker::integer && kind <= marker::real; };
    placeholder.joined |= at > 0 && isNumber(segment[at - 1]) && isNumber(placeholder.kind) &&
                          placeholders.back().span.end == placeholder.span.begin &&
                          isHexDigit(matcher.getText()[placeholder.span.begin]);
    placeholders.push_back(placeholder);
  }
}

/// Returns the width that a spec such as `%08x` or `%-10s` pads to, or 0.
size_t getFieldWidth(llvm::StringRef spec) {
  size_t width = 0;
  if (!spec.consume_front("%"))
    return 0;
  spec = spec.ltrim("#-+ 0");
  return spec.consumeInteger(10, width) ? 0 : width;
}

/// Splits adjacent numbers, as in `%02x%02x`. Returns false if one exceeded its width.
bool splitByWidth(std::span<PlaceholderSpan> group, std::span<const PlaceholderSource> sources) {
  size_t total = 0;
  for (size_t index = 0; index < group.size(); ++index) {
    if (group[index].kind == marker::any || getFieldWidth(sources[index].spec) == 0)
      return false;
    total += getFieldWidth(sources[index].spec);
  }
  size_t at = group.front().span.begin;
  if (total != group.back().span.end - at)
    return false;
  for (size_t index = 0; index < group.size(); at = group[index++].span.end)
    group[index].span = {at, at + getFieldWidth(sources[index].spec)};
  return true;
}

/// Splits `%s %P`. A conversion that only the project's own formatter knows is most likely a
/// number.
bool splitTrailingNumber(std::span<PlaceholderSpan> group,
                         std::span<const PlaceholderSource> sources, std::string_view text) {
  const std::string_view spec = sources.back().spec;
  if (group.size() != 2 || !spec.starts_with('%') || isOneOf(spec.back(), "sSvV@m") ||
      !trimSpace(TextSpan(group[0].span.end, group[1].span.begin).in(text)).empty())
    return false;
  const size_t begin = skipBackWhile(text, group[1].span.end, isDigit);
  if (begin == group[1].span.end || begin <= group[0].span.end || text[begin - 1] != ' ')
    return false;
  group[0].span.end = begin - 1;
  group[1].span.begin = begin;
  return true;
}

PlaceholderSpans findPlaceholders(const PatternLine &line, const PrintedText &printed) {
  const Segments segments = splitSegments(line.getText());
  SegmentMatcher matcher(printed.text);
  llvm::SmallVector<SegmentMatch, 8> segmentMatches;
  uint32_t earliestEnd = 0;
  PlaceholderSpans placeholders;
  if (!matchSegments(matcher, segments, printed.from, segmentMatches, earliestEnd))
    return placeholders;
  SegmentMatcher again(printed.text);
  auto movable = findMovableSegments(again, segments, segmentMatches);
  // A first segment with no word, such as `[`, may also have matched in the log prefix.
  const bool startMayMove = movable.front() && !printed.startIsKnown && !hasWord(segments.front());
  movable.front() = startMayMove;
  for (size_t index = 0; index < segments.size(); ++index) {
    if (index > 0)
      placeholders.push_back(
          {{segmentMatches[index - 1].span.end, segmentMatches[index].span.begin},
           marker::any,
           movable[index - 1]});
    addTypedPlaceholders(matcher, segments[index], segmentMatches[index], movable[index],
                         placeholders);
  }
  if (placeholders.empty())
    return placeholders;
  if (startMayMove || (line.startsWithAny() && !printed.startIsKnown))
    placeholders.front().certain = false;
  const size_t end = segmentMatches.back().span.end;
  const bool endMayMove =
      end != earliestEnd && skipWhile(printed.text, end, isSpace) < printed.text.size();
  if (line.endsWithAny() ? !printed.endIsKnown : endMayMove)
    for (PlaceholderSpan &placeholder : llvm::reverse(placeholders)) {
      placeholder.certain = false;
      if (placeholder.kind == marker::any)
        break;
    }
  return placeholders;
}

} // namespace

llvm::SmallVector<PlaceholderSource, 8> getPlaceholderSources(const Message &message,
                                                              const PatternLine &line) {
  const MessageRecord &record = message.getRecord();
  llvm::StringRef rest = message.getFile().string(
      {record.pattern.offset + record.pattern.size, record.placeholdersSize});
  const size_t first = line.countPlaceholdersBefore();
  const size_t end = first + std::ranges::count_if(line.getText(), startsPlaceholder);
  llvm::SmallVector<PlaceholderSource, 8> sources;
  for (size_t index = 0; index < end; ++index) {
    const auto [expr, afterExpr] = rest.split('\0');
    const auto [spec, afterSpec] = afterExpr.split('\0');
    rest = afterSpec;
    if (index >= first)
      sources.push_back({expr, spec});
  }
  return sources;
}

void extractValues(const Message &message, const PatternLine &line, const PrintedText &printed,
                   std::vector<Value> &values, llvm::SmallVectorImpl<TextSpan> &spans) {
  if (std::ranges::none_of(line.getText(), startsPlaceholder))
    return;
  PlaceholderSpans placeholders = findPlaceholders(line, printed);
  const auto sources = getPlaceholderSources(message, line);
  for (size_t first = 0, end = 0; first < placeholders.size(); first = end) {
    for (end = first + 1; end < placeholders.size() && placeholders[end].joined;)
      ++end;
    const std::span group(placeholders.data() + first, end - first);
    const bool isSplit = group.size() == 1 ||
                         splitByWidth(group, {&sources[first], group.size()}) ||
                         splitTrailingNumber(group, {&sources[first], group.size()}, printed.text);
    const TextSpan together(group.front().span.begin, group.back().span.end);
    for (size_t index = first; index < end; ++index) {
      const PlaceholderSpan &placeholder = placeholders[index];
      std::string_view text = (isSplit ? placeholder.span : together).in(printed.text);
      const bool isPadded =
          placeholder.kind != marker::character && placeholder.kind != marker::choiceOpen &&
          (placeholder.kind != marker::any || getFieldWidth(sources[index].spec) > 0);
      if (isSplit && isPadded)
        text = trimSpace(text);
      spans.push_back(isSplit ? placeholder.span : together);
      values.push_back({sources[index].expr, std::string(text), isSplit && placeholder.certain});
    }
  }
}

} // namespace tracelsp::resolve
