// Parses a function's name as demanglers, debuggers and the scanner spell it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp::resolve {

struct FunctionName {
  /// The qualifiers and then the name, without template arguments or anonymous namespaces. For a
  /// lambda or a local class, those of the enclosing function. Empty if there is no name.
  std::vector<std::string> components;
  /// The text inside the parentheses that directly follow the name.
  std::optional<std::string> parameters;
};

/// Parses the name at the start of `text`, which may be mangled, may have a return type, and may be
/// followed by other text. Compiler suffixes such as `.isra.0` are removed.
FunctionName parseFunctionName(std::string_view text);

/// Returns the text inside the brackets that open at the start of `text`; to its end if unbalanced.
std::string_view getBracketedText(std::string_view text);

/// Returns the number of parameters in `parameters`, a list without its parentheses.
size_t countParameters(std::string_view parameters);

} // namespace tracelsp::resolve
