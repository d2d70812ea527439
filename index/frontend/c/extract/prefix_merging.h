// Merges the patterns of a wrapper that prints its caller's text after different prefixes.
#pragma once

#include "index/frontend/c/extract/pattern_text.h"

#include <optional>

namespace tracelsp {

/// If `left` and `right` differ only before the caller's text, returns their common text with a
/// placeholder for the difference.
std::optional<PatternText> mergePrefixes(const PatternText &left, const PatternText &right);

} // namespace tracelsp
