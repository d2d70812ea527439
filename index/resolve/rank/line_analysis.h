// The decoded parts of one log line, and the analysis of each.
#pragma once

#include "index/resolve/decode/line_decoder.h"
#include "index/resolve/decode/number_mask.h"
#include "index/resolve/rank/text_analysis.h"

#include <memory>

namespace tracelsp::resolve {

/// One decoded text without line breaks.
struct LinePart {
  DecodedText decoded;
  /// Of `decoded` with its numbers masked. Lines that differ only in their numbers share it.
  std::shared_ptr<TextAnalysis> analysis;
  NumberMap numbers; ///< Between `decoded` and `analysis->decoded`.

  /// Returns the span in the log line of `span` in the masked text.
  TextSpan toLineSpan(TextSpan span) const { return decoded.toLineSpan(numbers.toOriginal(span)); }
  /// Returns `match`, which is of the masked text, as spans of `decoded`.
  PatternMatch unmaskMatch(PatternMatch match) const;
};

struct LineAnalysis {
  std::string_view line;
  Decoding::Kind decodingKind = Decoding::Plain;
  /// One for each part between embedded line breaks. Never empty after analysis.
  llvm::SmallVector<LinePart, 1> parts;
  uint32_t mainPart = 0; ///< The part with the best candidate.
  /// The number of following lines that were joined to this one to complete its message.
  uint32_t joinedLineCount = 0;
  llvm::BumpPtrAllocator arena; ///< For the decoded texts.

  const LinePart &getMainPart() const { return parts[mainPart]; }
};

} // namespace tracelsp::resolve
