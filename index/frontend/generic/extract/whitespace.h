// Evaluates what formats and string functions do to the whitespace of a literal text.
#pragma once

#include <string>
#include <string_view>

namespace tracelsp::generic {

/// Returns true if the field `spec` only pads a string, as `%-8s` and `{:>12}` do.
bool hasOnlyWidth(std::string_view spec);
/// Adds the spaces of such a `spec` to `text`.
void padToWidth(std::string_view spec, std::string &text);

/// Removes from `pattern` the whitespace that `callee` does, if it is a function such as `strip` or
/// `dedent`.
void removeWhitespace(std::string_view callee, std::string &pattern);

} // namespace tracelsp::generic
