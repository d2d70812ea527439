// What the receiver of a call adds to its message: a logger's name, a level, an enable condition
// and fields.
#pragma once

#include "index/frontend/generic/extract/structured_fields.h"

namespace tracelsp::generic {

struct EnableText {
  EnableKind kind = EnableKind::Setting;
  std::string text;
};
using EnableTextList = llvm::SmallVector<EnableText, 1>;

struct LoggerAttributes {
  const Rule *rule = nullptr; ///< The last `logger` rule that applied.
  std::string category;
  std::optional<Level> level;
  /// The rule that set `level` or has an enable condition, and its call.
  const Rule *enablingRule = nullptr;
  Expression enablingCall;
  StructuredFieldList fields;
  llvm::SmallVector<const Node *, 4> usedNodes;
};

/// Follows `logger` through its chain of calls and through variables.
LoggerAttributes findLoggerAttributes(FileContext &context, Expression logger);
/// Returns the value that the variable `name` has at `use`, if the file assigns one in a scope
/// that encloses `use`. `isMember` is true if `name` follows `self` or `this`.
Expression findAssignedValue(const FileContext &context, Expression use, std::string_view name,
                             bool isMember);

/// Returns the first of `rule.category` that can be instantiated for `call`, or an empty string.
std::string instantiateCategory(FileContext &context, const Rule &rule, const CallExpression &call,
                                std::string_view category);
/// Returns the first of `alternatives` that can be instantiated for `call`, or no terms.
EnableTextList instantiateEnable(FileContext &context, std::span<const EnableTemplate> alternatives,
                                 const CallExpression &call, std::string_view category);

} // namespace tracelsp::generic
