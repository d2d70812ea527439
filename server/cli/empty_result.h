// Tells the user why a command found nothing.
#pragma once

#include "index/query/filter.h"
#include "server/cli/index_set.h"

namespace tracelsp::cli {

/// Prints a warning for a name in `filter` that no message has. If there is none,
/// prints one for each root without an indexed file, and for each kind of source that was skipped
/// under the selected paths.
void explainEmptyResult(const IndexSet &indexes, const Filter &filter = {});

} // namespace tracelsp::cli
