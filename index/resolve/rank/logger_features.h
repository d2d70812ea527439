// The evidence of a logger's name in the line, such as `cargo::core::workspace` or `o.a.z.Leader`.
#pragma once

#include "index/resolve/rank/text_analysis.h"

namespace tracelsp::resolve {

/// Compares the qualified names in the line with each candidate's category and module path.
void addLoggerFeatures(const Weights &weights, TextAnalysis &analysis);

} // namespace tracelsp::resolve
