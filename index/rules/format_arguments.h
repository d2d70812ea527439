// Counts the arguments that a format consumes, where no custom formatter could count otherwise.
#pragma once

#include "index/rules/rule.h"

#include <optional>
#include <string_view>

namespace tracelsp {

/// Returns nothing if `dialect` has no conversions, or if `format` has a `formatGap`, a named field
/// or a conversion that the C library lacks.
std::optional<unsigned> countFormatArguments(std::string_view format, Dialect dialect);

} // namespace tracelsp
