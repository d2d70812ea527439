#pragma once

#include "index/frontend/generic/token_list.h"

#include <span>

namespace tracelsp::generic {

/// Sets `parent` and `next` of each token. If the brackets are unbalanced, the indentation decides
/// which of them lack a partner. Such a closing bracket becomes a `token::other`.
/// With `hasBlockBraces`, only another `}` ends an unclosed `{`.
void matchBrackets(std::span<Token> tokens, bool hasBlockBraces);

} // namespace tracelsp::generic
