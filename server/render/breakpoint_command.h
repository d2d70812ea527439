// Formats a breakpoint plan as one line that can be pasted into gdb or lldb.
#pragma once

#include "index/log/breakpoint_plan.h"
#include "index/support/error.h"

#include <cstdint>
#include <string>

namespace tracelsp {

enum class Debugger : uint8_t { Gdb, Lldb };

/// Fails if the file name of `plan.path` cannot be quoted safely.
Result<std::string> formatBreakpointCommand(Debugger debugger, const BreakpointPlan &plan);

/// Returns one sentence that says when a breakpoint with `caveat` may stop elsewhere.
std::string_view getBreakpointNote(BreakpointCaveat caveat);

} // namespace tracelsp
