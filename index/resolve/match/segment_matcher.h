// Matches a segment: the part of a pattern line between two placeholders that accept any text.
#pragma once

#include "index/resolve/decode/text_span.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>

#include <optional>

namespace tracelsp::resolve {

struct SegmentMatch {
  TextSpan span;
  /// The number of whitespace runs that differ from the pattern's, as after pasting.
  uint32_t spacingChangeCount = 0;
};

/// All searches of one matcher share a step budget proportional to the text size, so its time is
/// linear for any pattern. Nothing matches after the budget is spent.
class SegmentMatcher {
public:
  explicit SegmentMatcher(std::string_view text)
      : text_(text), steps_(4096 + 32 * static_cast<int64_t>(text.size())) {}

  std::string_view getText() const { return text_; }

  /// Returns the leftmost match that starts at or after `from`.
  std::optional<SegmentMatch> find(std::string_view segment, size_t from);
  /// Returns the match after `last`. Starts within one number or whitespace run count as one.
  std::optional<SegmentMatch> findNext(std::string_view segment, const SegmentMatch &last);
  /// Returns the span of each placeholder in the most recent match.
  llvm::ArrayRef<TextSpan> getPlaceholders() const { return placeholders_; }

private:
  size_t findNextStart(std::string_view segment, size_t from) const;
  size_t skipStart(std::string_view segment, size_t start) const;

  // These return the end of the match of all of `rest` at `at`, or `notFound`.
  size_t match(std::string_view rest, size_t at);
  size_t matchAfterPlaceholder(std::string_view rest, TextSpan placeholder);
  size_t matchNumber(char kind, std::string_view rest, size_t at);
  size_t matchCharacter(std::string_view rest, size_t at);
  size_t matchChoice(std::string_view rest, size_t at);

  std::string_view text_;
  int64_t steps_;
  uint32_t spacingChangeCount_ = 0;
  llvm::SmallVector<TextSpan, 16> placeholders_;
};

} // namespace tracelsp::resolve
