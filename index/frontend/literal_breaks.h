// Finds the line breaks inside the text of a message that have no whitespace on either side.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <string_view>

namespace tracelsp {

/// Both members point into the source, and hold neither whitespace nor an escape sequence.
struct LiteralBreak {
  std::string_view before; ///< The end of the text on the first line.
  std::string_view after;  ///< The start of the text on the second line.
};

/// `source` is a statement in any language. Recognizes literals that are adjacent or joined by `+`
/// or `<<`, and a backslash at the end of a line inside a literal.
llvm::SmallVector<LiteralBreak, 2> findLiteralBreaks(std::string_view source);

} // namespace tracelsp
