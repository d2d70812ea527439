// A condition on one attribute of a message, such as `function:evict` or `-path:test`.
#pragma once

#include "index/model/message.h"

#include <llvm/ADT/StringRef.h>

#include <span>
#include <string>

namespace tracelsp {

enum class TermField : uint8_t {
  Path,        ///< A component of the path starts with the value, which may span several.
  Category,    ///< The category is the value, or is below it in a hierarchy of names.
  Function,    ///< See `hasNameSuffix`.
  Callee,      ///< The callee or the guard macro is the value, ignoring the qualifiers of either.
  ExactCallee, ///< The callee or the guard macro is the value.
  Value, ///< A printed expression contains the value as whole tokens, or a field has that key.
};

struct FilterTerm {
  TermField field;
  std::string value; ///< Not empty.
  bool isNegated = false;
};

/// Returns true if `message` matches no negated term, and one term of each field that has others.
/// Ignores the terms on the path.
bool satisfiesTerms(const Message &message, std::span<const FilterTerm> terms);
/// As above, but tests only the terms on the path.
bool satisfiesPathTerms(std::string_view path, std::span<const FilterTerm> terms);

/// Returns true if `category` is `parent`, or starts with it and then a `.` or `:`.
bool isAtOrBelowCategory(llvm::StringRef category, llvm::StringRef parent);

/// Returns true if `name` is `function`, or its trailing components, which `::` or `.` separates.
bool hasNameSuffix(llvm::StringRef function, llvm::StringRef name);

} // namespace tracelsp
