// Decides between the statement that a line's text matches and the source location that it names.
#pragma once

#include "index/resolve/location/location_resolver.h"
#include "index/resolve/rank/line_analysis.h"

namespace tracelsp::resolve {

/// Replaces `result` if the location in `analysis` is the better answer. `isConfident` says whether
/// a log statement matched the line with confidence. `analysis` is that of `lines[index]`.
void applyNamedLocation(const LineAnalysis &analysis, std::span<const std::string_view> lines,
                        size_t index, bool isConfident, LocationResolver &locations,
                        ResolvedLine &result);

} // namespace tracelsp::resolve
