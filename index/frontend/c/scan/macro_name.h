// Infers the name of a function whose declarator is a macro call.
#pragma once

#include "index/frontend/c/scan/block_header.h"

namespace tracelsp {

/// Sets the name for `HELPER(name)(parameters)`, `glue(a, b)(parameters)` and
/// `void (*name(int))(int)`. `arguments` are the tokens in the first parentheses.
void inferNameBeforeParameters(Tokens arguments, BlockHeader &header);

/// Sets the name for `DEFINE_HANDLER(name, ...)`, `INTERCEPTOR(type, name, ...)` and
/// `TEST(Suite, Name)`. `header.name` is the macro's name, and is kept if no argument is a name.
void inferNameFromArguments(Tokens arguments, BlockHeader &header);

} // namespace tracelsp
