// Parses preprocessor directives. No condition is evaluated: every `#if` branch is scanned.
#pragma once

#include "index/frontend/c/scan/structural_index.h"
#include "index/frontend/definition_table.h"

#include <optional>

namespace tracelsp {

enum class DirectiveKind : uint8_t { If, ElseIf, Else, EndIf, Define, Undefine, Include, Other };

struct Directive {
  DirectiveKind kind = DirectiveKind::Other;
  std::string_view keyword; ///< For example `ifdef`.
  std::string_view operands;
  uint32_t end = 0;
  bool hasString = false;
  bool mayContainDebug = false; ///< False if `operands` cannot contain `DEBUG`.
};

/// Returns the start of the first line from `offset` on that is not a `#define` of a number.
/// Register maps have millions of such lines.
uint32_t skipNumberMacros(std::string_view text, const StructuralIndex &structure, uint32_t offset);

/// `offset` is that of the `#`.
Directive readDirective(std::string_view text, const StructuralIndex &structure, uint32_t offset);

/// Returns the macro that `define` defines, unless it cannot affect a message, like a number.
std::optional<NewDefinition> parseMacroDefinition(const Directive &define);

/// Returns the included path with its opening `"` or `<`; empty if the operand is a macro.
std::string_view getIncludeSpelling(const Directive &include);

/// The condition of an `#if`. `macro` is empty unless the condition tests exactly one macro.
struct MacroCondition {
  std::string_view macro;
  bool isNegated = false;
  bool isAlwaysFalse = false; ///< `#if 0`
};
MacroCondition parseMacroCondition(const Directive &conditional);

} // namespace tracelsp
