// The evidence of structured fields: the keys that a statement writes beside its text.
#pragma once

#include "index/resolve/rank/text_analysis.h"

namespace tracelsp::resolve {

/// Removes the matches that lie in a field of another match's statement, such as the text of the
/// error in `request failed error="..."`. Call it before the matches are nested.
void removeMatchesInFields(TextAnalysis &analysis);

/// Adds the features for the keys that each candidate and the line have and lack.
void addFieldFeatures(const Weights &weights, TextAnalysis &analysis);

} // namespace tracelsp::resolve
