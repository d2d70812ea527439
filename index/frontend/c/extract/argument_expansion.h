// Expands macro arguments where the expansion changes the meaning of a call.
#pragma once

#include "index/frontend/c/extract/callee_resolution.h"

namespace tracelsp {

struct ValueCount {
  size_t minimum = 1;
  bool isExact = true; ///< False if a macro that is not visible may expand to more values.
};

/// Returns the number of values that `argument` expands to.
ValueCount countValues(ExtractionState &state, Tokens argument);

/// Pads `values` for a format that consumes `expectedCount` values. A macro that expands to several
/// values, such as `MAC_BYTES(address)`, is repeated for each. A value whose index is unknown is
/// empty.
ArgumentList spreadValues(ExtractionState &state, std::span<const Tokens> values,
                          size_t expectedCount);

/// Replaces each argument in `list` that `macro` pastes by its expansion, if that is one token.
/// Macros use this idiom to dispatch on their argument count.
Tokens expandPastedArguments(ExtractionState &state, const ParsedMacro &macro, Tokens list);

enum class CalleeKind : uint8_t { Macro, Function };

/// Replaces each macro in `list` that precedes the first string and expands to several arguments,
/// such as `HERE` for `__FILE__, __LINE__`. The arguments of a macro are split before they are
/// expanded, so for a `CalleeKind::Macro` only the names that the call site passed down are
/// replaced.
Tokens expandListArguments(ExtractionState &state, Tokens list, CalleeKind callee);

} // namespace tracelsp
