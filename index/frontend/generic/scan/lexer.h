#pragma once

#include "index/frontend/generic/language_syntax.h"

namespace tracelsp::generic {

/// Replaces `tokens` with those of `text`, and links their brackets. `text` may be any bytes: an
/// unterminated string ends with its line, and an unclosed bracket where the indentation says.
/// A JSX element becomes a `()` group of its `{}` expressions. Takes linear time.
void tokenize(std::string_view text, const LexicalSyntax &syntax, TokenList &tokens);

} // namespace tracelsp::generic
