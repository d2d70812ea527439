// Classifies what the statement around a root expression does with it.
#pragma once

#include "index/frontend/generic/language_syntax.h"
#include "index/frontend/generic/scanned_code.h"

namespace tracelsp::generic {

struct FoundRoot {
  TokenRange range;
  uint32_t node = noNode;
  RootUsage usage = RootUsage::Other;
  uint32_t target = noToken;
  /// The `{` of the block that runs only if this root is true, or `noToken`.
  uint32_t guardedBlock = noToken;
};

/// Sets `root.usage` and `root.target`.
void classifyUsage(const TokenList &tokens, const LanguageSyntax &syntax, FoundRoot &root);

/// Returns true if `callee` is the method of Rust's `variable.push_str(...)` or `.push(...)`.
inline bool isAppendCall(const TokenList &tokens, const LanguageSyntax &syntax, uint32_t callee) {
  return syntax.expressions.hasMacros && tokens.getKind(callee - 1) == '.' &&
         (tokens.isWord(callee, "push_str") || tokens.isWord(callee, "push"));
}

/// Returns the `{` of the `if` that tests `operand`, alone or with `&&`, or that declares a
/// variable with it and tests that. Returns `noToken` in any other context.
uint32_t findGuardedBlock(const TokenList &tokens, TokenRange operand);

/// Returns the end of the tokens that run only after `root`, which has a target. A block ends at
/// its bracket or at a line with less indentation, such as a `case`.
uint32_t findBlockEnd(const TokenList &tokens, const FoundRoot &root);

/// Returns the first token from `blockEnd` on that may run after `root`. That is after the `else`
/// branches of its block, or nowhere if the block leaves the function.
uint32_t findJoinToken(const TokenList &tokens, const FoundRoot &root, uint32_t blockEnd);

} // namespace tracelsp::generic
