// Shortens the expression of a placeholder for display. JSON keeps the full expression.
#pragma once

#include <string>
#include <string_view>

namespace tracelsp {

/// Returns `expression` escaped for a terminal and shortened:
/// - a named argument, `NV("Callee", &Callee)`, to its name;
/// - a long conditional expression to `condition ? …`;
/// - any other long expression by eliding its longest argument lists, then by truncation.
std::string formatExpressionLabel(std::string_view expression);

} // namespace tracelsp
