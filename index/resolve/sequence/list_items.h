// Attributes the rest of a line to a statement that prints only a value and a space, usually in a
// loop: `for (...) out << " " << item`. Such a statement has no text to be matched by.
#pragma once

#include "index/resolve/resolver.h"
#include "index/resolve/sequence/composite_line.h"
#include "index/resolve/sequence/transition_model.h"

namespace tracelsp::resolve {

/// Appends one match for each item after `last` in `decoded`, if the statement after `last`'s is of
/// that form. If the items cannot be told apart, appends one match that has `isHitCertain` false.
void appendListItems(const DecodedText &decoded, const LinePiece &last, TransitionModel &model,
                     bool withValues, std::vector<Match> &matches);

} // namespace tracelsp::resolve
