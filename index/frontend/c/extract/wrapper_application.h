// Creates the messages of a call whose callee is a trace event or a function in the workspace.
#pragma once

#include "index/frontend/c/extract/callee_resolution.h"

namespace tracelsp {

/// Applies the first event or wrapper function among the definitions of `callee` that yields a
/// message, and returns true if there is one. Passes function bodies to `visit`.
bool applyDefinitions(ExtractionState &state, const CalleeResolution &callee,
                      const CallSyntax &call, const ExtractionContext &context, CodeVisitor visit);

} // namespace tracelsp
