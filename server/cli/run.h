// The command line's entry point.
#pragma once

#include <span>
#include <string_view>

namespace tracelsp::cli {

/// `args` excludes the program name. Returns the exit status: 0 found, 1 not found, 2 error.
int runCommandLine(std::span<const std::string_view> args);

} // namespace tracelsp::cli
