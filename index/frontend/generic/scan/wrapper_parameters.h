// Finds the functions that may pass their caller's text to a logger.
#pragma once

#include "index/frontend/generic/language_syntax.h"

#include <llvm/ADT/SmallVector.h>

namespace tracelsp::generic {

struct Parameter {
  std::string_view name;
  bool isVariadic = false;
  bool mayBeText = false; ///< It is variadic or is named like a text.
};
using ParameterList = llvm::SmallVector<Parameter, 4>;

/// Returns the parameters of `function` that a call passes as arguments. Returns none if it is too
/// long for a wrapper.
ParameterList findWrapperParameters(const TokenList &tokens, const LanguageSyntax &syntax,
                                    const Scope &function);

} // namespace tracelsp::generic
