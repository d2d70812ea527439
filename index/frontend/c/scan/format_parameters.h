// Finds the format parameter of a function.
#pragma once

#include "index/frontend/c/scan/lexer.h"

#include <optional>

namespace tracelsp {

struct FormatParameters {
  std::vector<std::string_view> names; ///< One for each parameter; empty if it is unnamed.
  size_t format = 0;
  size_t values = 0;   ///< The index of the `...`, the `va_list` or the pack.
  bool isPack = false; ///< A parameter pack may fill `{}` as well as `%d`.
};

/// Returns nothing unless the function takes a string followed by variadic arguments. `list` is the
/// parameter list without its parentheses.
std::optional<FormatParameters> findFormatParameters(Tokens list);

/// Returns an entry for each string parameter that is named like a message, such as `reason`, with
/// that parameter as `format`.
std::vector<FormatParameters> findMessageParameters(Tokens list);

} // namespace tracelsp
