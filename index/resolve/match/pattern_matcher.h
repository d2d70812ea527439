// Matches one pattern line against a log line, in time linear in the log line.
#pragma once

#include "index/resolve/match/segment_matcher.h"
#include "index/resolve/retrieve/pattern_line.h"

namespace tracelsp::resolve {

struct PatternMatch {
  /// The matched text without a leading or trailing `any` placeholder.
  TextSpan core;
  /// The end of `core` if each placeholder is as short as possible.
  uint32_t earliestEnd = 0;
  uint32_t spacingChangeCount = 0;
  /// The text of each `any` placeholder, including a leading and a trailing one.
  llvm::SmallVector<TextSpan, 4> values;
  /// The text that each choice printed.
  llvm::SmallVector<TextSpan, 1> choices;
};

/// The parts of a pattern line between its `any` placeholders. An empty first or last segment means
/// that the line starts or ends with one.
using Segments = llvm::SmallVector<std::string_view, 8>;
Segments splitSegments(std::string_view line);

/// Matches each segment as far left as possible, starting at `from`, and then the last as far right
/// as possible. Neither end may be inside an identifier. Sets `earliestEnd` to the end of the last
/// segment's leftmost match.
bool matchSegments(SegmentMatcher &matcher, const Segments &segments, size_t from,
                   llvm::SmallVectorImpl<SegmentMatch> &segmentMatches, uint32_t &earliestEnd);

std::optional<PatternMatch> matchPattern(const PatternLine &line, std::string_view text,
                                         size_t from = 0);

} // namespace tracelsp::resolve
