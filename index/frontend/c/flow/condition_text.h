// Spells C conditions as one line of text.
#pragma once

#include "index/frontend/c/scan/lexer.h"

namespace tracelsp {

std::string spellTokens(Tokens tokens);

/// Returns `x` for `!x`, `!x` for `x`, and `!(a < b)` for `a < b`.
std::string spellNegation(Tokens condition);

/// Returns `condition`, in parentheses unless it is a postfix expression.
std::string spellOperand(Tokens condition);

/// Returns true if `expression` has no call, assignment, increment or declaration.
bool isPureExpression(Tokens expression);

/// Returns the condition of an `#if` or `#elif` line as an expression, negated if `isNegated`.
std::string spellDirectiveCondition(std::string_view directive, bool isNegated);

} // namespace tracelsp
