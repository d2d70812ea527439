#include "index/frontend/c/extract/argument_counts.h"

#include "index/frontend/c/extract/argument_expansion.h"
#include "index/rules/format_arguments.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp {
namespace {

/// Returns true if `value` is named like a `va_list`.
bool mayBeArgumentList(Tokens value) {
  const llvm::StringRef name = value.back().text;
  return value.back().kind == token::word &&
         (name.starts_with("ap") || name.ends_with("ap") || name == "va" || name == "vl" ||
          name.starts_with("va_") || name.contains_insensitive("arg") || name.ends_with("list"));
}

/// Returns true for `size LOCATION_ARGUMENTS`, where the macro starts with a comma.
bool endsWithListMacro(Tokens value) {
  const char previous = getKindAt(value, value.size() - 2);
  return value.back().kind == token::word && isUpperCaseName(value.back().text) &&
         (previous == token::word || previous == token::number || previous == ')' ||
          previous == ']');
}

/// Returns true if `value` is one argument, or a macro, in every build.
bool isCountable(const ExtractionState &state, Tokens value, ConditionalBranch callBranch) {
  const auto isUncertain = [&](const Token &current) {
    return (current.isAtCallSite && current.branch != callBranch) ||
           current.kind == token::ellipsis || current.kind == token::paste ||
           current.is("__VA_ARGS__") || current.is("__VA_OPT__");
  };
  // The commas of template arguments may have been taken for those of the call.
  return !value.empty() && llvm::none_of(value, isUncertain) && !endsWithListMacro(value) &&
         (findTopLevel(value, '<') == value.size() || findTopLevel(value, '?') < value.size()) &&
         (state.enclosingMacro == nullptr || !state.enclosingMacro->isParameter(value[0].text));
}

/// Returns true if surplus `values` need not belong to `format`: it is one word, such as the name
/// in a constructor's arguments, a macro pads them, or they are a list that ends with a sentinel.
bool mayHaveOtherRole(const Concatenation &format, std::span<const Tokens> values,
                      unsigned consumedCount) {
  return (consumedCount == 0 && format.text.find_first_of(" \n") == std::string::npos) ||
         values.empty() || !values.back().front().isAtCallSite || values.back().back().is("NULL") ||
         values.back().back().is("nullptr");
}

} // namespace

ArgumentCounts countArguments(ExtractionState &state, const Concatenation &format,
                              std::span<const Tokens> values, Dialect dialect) {
  const std::optional<unsigned> consumedCount = countFormatArguments(format.text, dialect);
  if (!consumedCount || !format.isCertain ||
      !llvm::all_of(values,
                    [&](Tokens value) { return isCountable(state, value, format.branch); }) ||
      (values.size() == 1 && mayBeArgumentList(values.front())))
    return {};
  ArgumentCounts counts = {.consumed = *consumedCount};
  bool hasUnknownMacro = false;
  for (const Tokens value : values) {
    const ValueCount count = countValues(state, value);
    counts.passed += count.minimum;
    hasUnknownMacro |= !count.isExact;
  }
  if (counts.passed < counts.consumed)
    return hasUnknownMacro ? ArgumentCounts() : counts;
  return mayHaveOtherRole(format, values, counts.consumed) ? ArgumentCounts() : counts;
}

} // namespace tracelsp
