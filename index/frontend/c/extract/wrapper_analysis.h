// Derives a rule for a function by tracking its format parameter through its body.
#pragma once

#include "index/frontend/c/extract/extraction_state.h"

namespace tracelsp {

/// Returns the summary of the function `definition`; null if it is being analyzed. Passes the body
/// to `visit` unless the result is cached.
const WrapperSummary *getWrapperSummary(ExtractionState &state, const Definition &definition,
                                        CodeVisitor visit);

} // namespace tracelsp
