// The unit of matching: the part of a pattern that prints one line.
#pragma once

#include "index/model/message_record.h"
#include "index/model/pattern.h"
#include "index/resolve/decode/text_span.h"

#include <optional>

namespace tracelsp::resolve {

struct PatternLine {
  std::string_view pattern; ///< The whole pattern.
  TextSpan span;            ///< This line of it, without its newline.
  TextSpan body;            ///< `span` without surrounding whitespace and colour codes.

  /// Returns the line that starts at `offset`.
  static PatternLine getAt(std::string_view pattern, size_t offset);
  /// Returns the first line that is not blank, or the last if all are.
  static PatternLine getFirst(std::string_view pattern);
  std::optional<PatternLine> getNext() const;
  std::optional<PatternLine> getPrevious() const;

  std::string_view getText() const { return body.in(pattern); }
  std::string_view getIndent() const { return TextSpan(span.begin, body.begin).in(pattern); }
  bool isFirst() const { return span.begin == 0; }
  /// Returns true if the pattern has a newline after this line.
  bool isTerminated() const;
  bool hasAny() const { return getText().find(marker::any) != notFound; }
  bool startsWithAny() const { return getText().starts_with(marker::any); }
  bool endsWithAny() const { return getText().ends_with(marker::any); }
  /// Returns true if the line prints only values and whitespace.
  bool hasOnlyPlaceholders() const;

  size_t countPlaceholdersBefore() const;
};

/// Returns true if another statement may print on the same line after `line`.
inline bool leavesLineOpen(LineFlow flow, const PatternLine &line) {
  return flow != LineFlow::Record && !line.isTerminated();
}

/// Returns true if another statement may have printed on the same line before `line`.
inline bool mayJoinLine(LineFlow flow, const PatternLine &line) {
  return flow != LineFlow::Record && flow != LineFlow::Starts && line.isFirst();
}

} // namespace tracelsp::resolve
