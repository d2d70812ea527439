// Traverses a statement's blocks, conditions, calls and stream expressions.
#pragma once

#include "index/frontend/c/extract/extraction_state.h"

namespace tracelsp {

/// Adds each message in `tokens` to `state.messages`.
void visitCode(ExtractionState &state, Tokens tokens, const ExtractionContext &context);

} // namespace tracelsp
