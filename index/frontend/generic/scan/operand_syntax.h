// Finds the extent of operands: a name, a literal or a group, with its member accesses and calls.
#pragma once

#include "index/frontend/generic/language_syntax.h"

namespace tracelsp::generic {

class OperandSyntax {
public:
  OperandSyntax(const TokenList &tokens, const LanguageSyntax &syntax)
      : tokens_(tokens), syntax_(syntax) {}

  // Each of these returns `index` if no such construct starts there.

  /// Skips `new`, `await` and `&`.
  uint32_t skipPrefixes(uint32_t index) const;
  uint32_t skipPrimary(uint32_t index) const;
  /// Skips one member access, argument list, subscript or postfix operator.
  uint32_t skipPostfix(uint32_t index) const;
  uint32_t skipOperand(uint32_t index) const;
  /// Skips an operand with its sign or cast, and the operands that multiply or divide it.
  uint32_t skipProduct(uint32_t index) const;
  /// Skips products that `+`, or a `%` that may format, joins.
  uint32_t skipSum(uint32_t index) const;

  /// Returns the start of the operand that has the token `index` outside its groups.
  uint32_t findOperandStart(uint32_t index) const;
  /// Like `findOperandStart`, for the sum that has that operand.
  uint32_t findSumStart(uint32_t index) const;

  /// Returns the name before the argument list that `open` opens, or `noToken`.
  uint32_t findCallee(uint32_t open) const;
  /// Returns the text of the token `callee`, with the `!` of a macro.
  std::string_view getCalleeName(uint32_t callee) const;
  /// Returns true if the token `index` is a word that can be an operand.
  bool isName(uint32_t index) const;
  bool isMemberAccess(uint32_t index) const {
    return tokens_.getKind(index) == '.' || tokens_.getKind(index) == token::scope;
  }

private:
  bool isSumOperator(uint32_t index) const;
  bool isMacroBang(uint32_t index) const;
  bool isAdjacentString(uint32_t index) const;
  bool endsOperand(uint32_t index) const;

  const TokenList &tokens_;
  const LanguageSyntax &syntax_;
};

} // namespace tracelsp::generic
