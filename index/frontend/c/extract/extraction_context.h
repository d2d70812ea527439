// The attributes that enclosing macros, guards and conditions pass down to an expression.
#pragma once

#include "index/frontend/c/extract/pending_messages.h"
#include "index/frontend/symbol_index.h"

namespace tracelsp {

/// The call-site macro whose expansion is being visited.
struct EnclosingExpansion {
  SourceSpan span;
  std::string_view callee;
  RuleOrigin origin;
  std::span<const Tokens> arguments;
};

/// The enclosing call of a `guard` rule.
struct EnclosingGuard {
  const char *start = nullptr; ///< Null outside a guard.
  std::string_view callee;
  RuleOrigin origin;
};

struct ExtractionContext {
  EnclosingExpansion expansion;
  const SymbolFile *macroFile = nullptr; ///< The file that defines the innermost expanded macro.
  EnclosingGuard guard;
  /// The start of an enclosing debug macro that has no rule. It guards the calls in its arguments.
  const char *macroGuard = nullptr;
  const MessageAttributes *group = nullptr; ///< The enclosing call of a `group` rule.
  EnclosingLevels levels;
  std::string_view category;
  EnableCondition enable;
  /// In column 1 outside any function, where a macro such as `MODULE_AUTHOR` is a declaration.
  bool isAtFileScope = false;
  bool isInRejectedBranch =
      false; ///< Under `if (0)`, or a test for a constant that the caller did not pass.
  bool isAtStatementLevel = true; ///< Not inside an argument or an operand.
};

} // namespace tracelsp
