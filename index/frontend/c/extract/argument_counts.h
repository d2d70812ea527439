// Compares the number of values that a call passes with the number that its format consumes.
#pragma once

#include "index/frontend/c/extract/string_concatenation.h"

namespace tracelsp {

/// Returns both numbers, or zeros if a macro, an `#if` or a `va_list` makes one of them uncertain.
ArgumentCounts countArguments(ExtractionState &state, const Concatenation &format,
                              std::span<const Tokens> values, Dialect dialect);

} // namespace tracelsp
