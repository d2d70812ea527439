// Recognizes wrapper macros by expanding them at their call sites.
#pragma once

#include "index/frontend/c/extract/call_syntax.h"

namespace tracelsp {

/// Expands each macro in `definitions` and passes the result to `visit`, until one yields a message
/// with call-site text; returns true if one did. `trailing` holds the tokens that continue the
/// call: a second argument list, or stream operands.
bool expandMacroCall(ExtractionState &state, std::span<const Definition> definitions,
                     const CallSyntax &call, Tokens trailing, const ExtractionContext &context,
                     CodeVisitor visit);

/// Adds the complete messages in the body of the macro that `call` names, each located at `call`.
/// `call` has no text of its own. Returns true if there were any.
bool expandMessageMacro(ExtractionState &state, const CallSyntax &call,
                        const ExtractionContext &context, CodeVisitor visit);

} // namespace tracelsp
