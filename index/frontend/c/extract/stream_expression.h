// Extracts the message of `stream << operand << ...`.
#pragma once

#include "index/frontend/c/extract/call_syntax.h"

namespace tracelsp {

/// `expression` has a top-level `<<`. Returns the number of leading tokens that are not part of a
/// stream expression, which is all of them for an arithmetic shift. Passes nested code to `visit`.
size_t extractStreamExpression(ExtractionState &state, Tokens expression,
                               const ExtractionContext &context, bool isStatement,
                               CodeVisitor visit);

} // namespace tracelsp
