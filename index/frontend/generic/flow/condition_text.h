#pragma once

#include "index/frontend/generic/language_syntax.h"
#include "index/model/message_context.h"

namespace tracelsp::generic {

/// Returns the source of `range` on one line, without comments.
std::string spellTokenRange(const TokenList &tokens, TokenRange range);

/// Returns the opposite of the condition `range`, as the language spells it.
std::string spellNegatedCondition(const TokenList &tokens, const LanguageSyntax &syntax,
                                  TokenRange range);

} // namespace tracelsp::generic
