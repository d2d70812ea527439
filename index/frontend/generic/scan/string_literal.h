#pragma once

#include "index/frontend/generic/language_syntax.h"

#include <string>

namespace tracelsp::generic {

/// Appends the value of the `token::string` or `token::templateText` at `index` to `value`. NUL and
/// the marker bytes of model/pattern.h are dropped.
void decodeStringToken(const TokenList &tokens, uint32_t index, const LexicalSyntax &syntax,
                       std::string &value);

} // namespace tracelsp::generic
