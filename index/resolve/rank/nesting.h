// Parses a line into nested matches. Each parse is scored under its origin: the statement that a
// reader would edit to change the words.
#pragma once

#include "index/resolve/rank/text_analysis.h"

namespace tracelsp::resolve {

/// Sets `enclosure` and `isReferenced` of each match.
void findEnclosures(const SourceReferences &references, TextAnalysis &analysis);

/// Attaches to each match the compatible matches over which it takes precedence as the origin, and
/// adds their scores to its own.
void attachNestedMatches(const Weights &weights, TextAnalysis &analysis);

/// Values repeat the tree's own words. Credits each general pattern with the literal text of the
/// best match that its placeholders may have printed.
void addTextInValues(const Weights &weights, TextAnalysis &analysis);

} // namespace tracelsp::resolve
