// Finds the extent of statements and of their headers and bodies, with braces or with indentation.
#pragma once

#include "index/frontend/generic/language_syntax.h"

namespace tracelsp::generic {

/// A keyword with its header and its body, such as `if header { body }` or `else: body`.
struct Clause {
  TokenRange source; ///< The keyword and the header.
  TokenRange header; ///< Without parentheses around it.
  TokenRange body;   ///< Without braces around it.
  uint32_t next = 0; ///< The index after the body.
  /// The body is one statement without braces. It starts at `body.begin`, and has no known end.
  bool isBare = false;
};

class ClauseSyntax {
public:
  ClauseSyntax(const TokenList &tokens, const FlowSyntax &syntax)
      : tokens_(tokens), syntax_(syntax) {}

  /// Reads the clause that starts `range` with its keyword.
  Clause readClause(TokenRange range) const;
  /// Returns the end of the simple statement that starts `range`, before its `;`.
  uint32_t findStatementEnd(TokenRange range) const;

private:
  Clause readIndentedClause(TokenRange range) const;
  uint32_t findBodyBrace(TokenRange range) const;
  bool startsStatement(uint32_t index) const;

  const TokenList &tokens_;
  const FlowSyntax &syntax_;
};

} // namespace tracelsp::generic
