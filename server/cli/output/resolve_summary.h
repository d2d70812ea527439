// Prints `tracelsp resolve --summary`: the statements of the logs, ordered by hit count.
#pragma once

#include "index/log/log_summary.h"
#include "server/cli/output/resolve_format.h"

namespace tracelsp::cli {

/// `logPaths` is indexed by `LogPosition::logIndex`.
void printLogSummary(const LogSummary &summary, std::span<const std::string> logPaths,
                     LogFormat format, LineFormatter &formatter, StandardOutput &output);

} // namespace tracelsp::cli
