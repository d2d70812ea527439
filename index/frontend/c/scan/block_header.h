// Classifies a block by its header: the tokens before its `{`.
#pragma once

#include "index/frontend/c/scan/lexer.h"

namespace tracelsp {

enum class BlockKind : uint8_t { Unknown, Namespace, Class, Function, Other };

struct BlockHeader {
  BlockKind kind = BlockKind::Other;
  std::string name;            ///< Qualified as in the source, without template arguments.
  std::string_view nameText;   ///< A function's unqualified name, in the source text.
  const char *start = nullptr; ///< The start of a function's declaration.
  Tokens parameters;           ///< Including the parentheses.
  bool hasReturnType = false;
  bool isStatic = false;
};

/// `className` is the name of the enclosing class, or empty.
BlockHeader parseBlockHeader(Tokens tokens, std::string_view className);

/// Parses the header of a K&R function definition at the end of `tokens`, for a `{` after a `;`.
BlockHeader parseOldStyleHeader(Tokens tokens);

} // namespace tracelsp
