// Prints the reports of `tracelsp lint` as text, as JSON lines or as a SARIF 2.1.0 log.
#pragma once

#include "index/lint/lint_report.h"
#include "server/cli/index_set.h"
#include "server/cli/output/output.h"

#include <span>

namespace tracelsp::cli {

void printLintReports(std::span<const LintReport> reports, const IndexSet &indexes,
                      std::string_view format, StandardOutput &output);

} // namespace tracelsp::cli
