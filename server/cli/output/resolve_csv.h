// Prints `tracelsp resolve --format csv`.
#pragma once

#include "index/log/value_table.h"
#include "server/cli/index_set.h"
#include "server/cli/output/output.h"

namespace tracelsp::cli {

/// Has a `logPath` column if there are several `logPaths`.
void printValueTable(const ValueTable &table, std::span<const std::string> logPaths,
                     const IndexSet &indexes, StandardOutput &output);

} // namespace tracelsp::cli
