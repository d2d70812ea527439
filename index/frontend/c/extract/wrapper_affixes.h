// Derives a wrapper function's prefix, suffix and enable condition from its body.
#pragma once

#include "index/frontend/c/extract/extraction_state.h"
#include "index/frontend/c/scan/format_parameters.h"

namespace tracelsp {

/// Sets the prefix and suffix of `rule` to the text around the probe that `best` and all `outputs`
/// share. A placeholder that names a parameter becomes a reference to that argument.
void inferAffixes(const PatternText &best, std::span<const PendingMessage *const> outputs,
                  const FormatParameters &parameters, Rule &rule);

/// Returns `condition` as a template in which each parameter refers to its argument.
EnableTemplate parameterizeCondition(EnableCondition condition, const FormatParameters &parameters);

} // namespace tracelsp
