// Splits a line that several statements built into their pieces.
#pragma once

#include "index/resolve/rank/line_analysis.h"
#include "index/resolve/retrieve/term_statistics.h"

namespace tracelsp::resolve {

/// The part of a line that one statement printed.
struct LinePiece {
  Message message;
  PatternLine line;
  PatternMatch match;
  bool isApproximate = false;
};
using LinePieces = llvm::SmallVector<LinePiece, 2>;

/// Appends the statements that printed the rest of the text after the last of `pieces`: later ones
/// of its function, or any match of `part` that starts where it ends.
void appendLaterPieces(const LinePart &part, const Weights &weights, TermStatistics &statistics,
                       LinePieces &pieces);

/// Returns the statement of `group` that is related to `origin`: the only one, or else the nearest
/// in its file or the only one in its directory. Returns null if the choice would be a guess.
const Statement *findRelatedStatement(const StatementGroup &group, const Message &origin);

} // namespace tracelsp::resolve
