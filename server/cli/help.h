// The text of `--help`.
#pragma once

#include "server/cli/command.h"

namespace tracelsp::cli {

void printOverview(StandardOutput &output);
void printHelp(const Subcommand &command, StandardOutput &output);

} // namespace tracelsp::cli
