// Infers the enable condition of a message from the conditions around it. Results are valid until
// the next file.
#pragma once

#include "index/frontend/c/extract/call_syntax.h"

namespace tracelsp {

/// Returns the conjunction of `outer` and `inner`.
EnableCondition joinEnableConditions(ExtractionState &state, EnableCondition outer,
                                     EnableCondition inner);

/// Returns the context inside `if (condition)`, or after `if (condition) return;` if `isNegated`.
ExtractionContext enterCondition(ExtractionState &state, ExtractionContext context,
                                 Tokens condition, bool isNegated);

/// Returns the context inside `#ifdef macro`.
ExtractionContext enterMacroCondition(ExtractionState &state, ExtractionContext context,
                                      std::string_view macro);

} // namespace tracelsp
