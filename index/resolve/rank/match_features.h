// The features of an exact match that all its statements share.
#pragma once

#include "index/resolve/rank/text_analysis.h"
#include "index/resolve/retrieve/term_statistics.h"

namespace tracelsp::resolve {

/// Returns the number of words of two or more bytes.
uint32_t countWords(std::string_view text);

/// Returns true if the match has too little text of its own to be more than a relay of its values.
bool mayBeRelay(const LineMatch &match);

/// These return the positive cost of leaving the text beyond `boundary` unexplained.
Bits getStartCost(Boundary boundary, const Weights &weights);
Bits getEndCost(Boundary boundary, const Weights &weights);

/// Classifies the boundaries of `match` and adds its features to `match.score`.
void addMatchFeatures(const DecodedText &decoded, const Weights &weights,
                      TermStatistics &statistics, LineMatch &match);

} // namespace tracelsp::resolve
