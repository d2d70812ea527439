// Extracts the condition of an assertion as a message.
#pragma once

#include "index/frontend/c/extract/extraction_state.h"

namespace tracelsp {

/// Adds a message if `expression` starts with the call of an assertion macro.
void addAssertion(ExtractionState &state, Tokens expression, const ExtractionContext &context);

} // namespace tracelsp
