// Extracts the natural-language literals that no call claimed, at level `text`.
#pragma once

#include "index/frontend/c/extract/extraction_state.h"

namespace tracelsp {

/// Call after `visitCode` for the same `tokens`.
void addUnclaimedLiterals(ExtractionState &state, Tokens tokens);

} // namespace tracelsp
