// Turns the pieces of a line into the public `Match` values: spans, values, `via` and `from`.
#pragma once

#include "index/resolve/sequence/composite_line.h"
#include "index/resolve/sequence/log_affixes.h"

namespace tracelsp::resolve {

/// The part of a text that its statements printed.
struct PrintedExtent {
  size_t begin = 0; ///< Includes the statement's indentation.
  size_t end = 0;
  bool isBeginKnown = true;
  bool isEndKnown = true;
};

/// Returns the extent of `pieces`, whose first is `origin` with its numbers unmasked. A placeholder
/// at either end does not show where the log's prefix ends or its suffix starts, but a `via` or the
/// neighbours may.
PrintedExtent findPrintedExtent(const LinePart &part, const LineMatch &origin,
                                const LinePieces &pieces, LogAffixes &affixes);

/// Appends a match for each of `pieces`. `origin` is the first one's match; null for a
/// continuation.
void appendMatches(const LinePart &part, const LineMatch *origin, const LinePieces &pieces,
                   PrintedExtent extent, bool withValues, std::vector<Match> &matches);

} // namespace tracelsp::resolve
