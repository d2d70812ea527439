// Finds the assignments whose text a variable may have where it is used.
#pragma once

#include "index/frontend/generic/extract/call_expression.h"

namespace tracelsp::generic {

struct VariableText {
  const Root *assignment = nullptr;
  const Root *appended = nullptr; ///< Follows the text of `assignment`. May be null.
};

/// Returns one element for each branch that gives the `Name` or `Member` `variable` a text, in
/// source order. Returns none if several statements append to it, or if too many assign it.
llvm::SmallVector<VariableText, 2> findVariableTexts(Expression variable);

} // namespace tracelsp::generic
