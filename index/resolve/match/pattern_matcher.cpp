#include "index/resolve/match/pattern_matcher.h"

#include <algorithm>

namespace tracelsp::resolve {
namespace {

bool splitsIdentifier(std::string_view text, size_t at) {
  return at > 0 && at < text.size() && isIdentifierByte(text[at - 1]) && isIdentifierByte(text[at]);
}

void addChoices(SegmentMatcher &matcher, std::string_view segment, const SegmentMatch &segmentMatch,
                PatternMatch &match) {
  if (!segment.contains(marker::choiceOpen) || !matcher.find(segment, segmentMatch.span.begin))
    return;
  const TextSpan *placeholder = matcher.getPlaceholders().begin();
  for (const char byte : segment) {
    if (byte == marker::choiceOpen)
      match.choices.push_back(*placeholder);
    placeholder += startsPlaceholder(byte);
  }
}

} // namespace

Segments splitSegments(std::string_view line) {
  Segments segments;
  for (size_t placeholder = 0; (placeholder = line.find(marker::any)) != notFound;
       line.remove_prefix(placeholder + 1))
    segments.push_back(line.substr(0, placeholder));
  segments.push_back(line);
  return segments;
}

bool matchSegments(SegmentMatcher &matcher, const Segments &segments, size_t from,
                   llvm::SmallVectorImpl<SegmentMatch> &segmentMatches, uint32_t &earliestEnd) {
  const std::string_view text = matcher.getText();
  segmentMatches.clear();
  for (const std::string_view &segment : segments) {
    const bool isFirst = segmentMatches.empty();
    const bool isLast = &segment == &segments.back();
    const auto skipSplitIdentifiers = [&](std::optional<SegmentMatch> found) {
      while (found && !segment.empty() &&
             ((isFirst && found->span.begin > from && splitsIdentifier(text, found->span.begin)) ||
              (isLast && splitsIdentifier(text, found->span.end))))
        found = matcher.findNext(segment, *found);
      return found;
    };
    std::optional<SegmentMatch> found = skipSplitIdentifiers(
        matcher.find(segment, isFirst ? from : segmentMatches.back().span.end));
    if (!found)
      return false;
    segmentMatches.push_back(*found);
    earliestEnd = found->span.end;
    if (!isLast || isFirst)
      continue;
    if (segment.empty())
      segmentMatches.back().span = {text.size(), text.size()};
    while (segmentMatches.back().span.end < text.size() &&
           (found = skipSplitIdentifiers(matcher.findNext(segment, *found))))
      segmentMatches.back() = *found;
  }
  return true;
}

std::optional<PatternMatch> matchPattern(const PatternLine &line, std::string_view text,
                                         size_t from) {
  const Segments segments = splitSegments(line.getText());
  SegmentMatcher matcher(text);
  llvm::SmallVector<SegmentMatch, 8> segmentMatches;
  PatternMatch match;
  if (!matchSegments(matcher, segments, from, segmentMatches, match.earliestEnd))
    return std::nullopt;
  match.core = {from, from};
  bool hasCore = false;
  for (size_t index = 0; index < segments.size(); ++index) {
    const SegmentMatch &segmentMatch = segmentMatches[index];
    if (index > 0)
      match.values.emplace_back(segmentMatches[index - 1].span.end, segmentMatch.span.begin);
    if (segments[index].empty())
      continue;
    match.core = {hasCore ? match.core.begin : segmentMatch.span.begin, segmentMatch.span.end};
    hasCore = true;
    match.spacingChangeCount += segmentMatch.spacingChangeCount;
    addChoices(matcher, segments[index], segmentMatch, match);
  }
  return match;
}

} // namespace tracelsp::resolve
