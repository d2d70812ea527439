// Prints the result of `tracelsp diff` as text or JSON.
#pragma once

#include "index/log/log_diff.h"
#include "server/cli/output/statement_formatter.h"

#include <array>
#include <string>

namespace tracelsp::cli {

struct ComparedRun {
  std::string logPath;
  RunTrace trace;
};
using ComparedRuns = std::array<ComparedRun, 2>;

void printDiffAsText(const LogDiff &diff, const ComparedRuns &runs, StatementFormatter &formatter,
                     StandardOutput &output);
void printDiffAsJson(const LogDiff &diff, const ComparedRuns &runs,
                     const JsonExtensions &extensions, StatementFormatter &formatter,
                     StandardOutput &output);

} // namespace tracelsp::cli
