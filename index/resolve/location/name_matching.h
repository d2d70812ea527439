// Compares the path, function and module that a log line names with those of a tree.
#pragma once

#include "index/resolve/location/function_name.h"

#include <cstdint>

namespace tracelsp::resolve {

struct PathAgreement {
  size_t componentCount = 0; ///< The number of equal trailing components.
  /// True if one path is a suffix of the other. `net/util.c` is inconsistent with `disk/util.c`.
  bool isConsistent = false;
  bool isEqual = false;
};

/// `printedPath` may be absolute, and may contain `.`, `..` and backslashes.
PathAgreement comparePaths(std::string_view printedPath, std::string_view treePath);

/// Ordered from worst to best.
enum class NameAgreement : uint8_t {
  Different,
  Unqualified, ///< The names are equal, but only one of them has qualifiers.
  Equal,       ///< Up to the outer and inline namespaces that a definition need not spell.
};

NameAgreement compareNames(const FunctionName &printed, const FunctionName &defined);

/// Returns a score for choosing among overloads; higher is better.
size_t compareParameters(const FunctionName &printed, const FunctionName &defined);

/// Returns true if unrelated programs are unlikely to share `name`, unlike `main`, `abort` or
/// `init`.
bool isDistinctiveName(const FunctionName &name);

/// Returns true if `module` is part of the C or C++ runtime, or of a sanitizer or Valgrind.
bool isRuntimeLibrary(std::string_view module);
/// Returns true if `module` is a shared library that the system installed.
bool isSystemLibrary(std::string_view module);
/// Returns true if a directory or the file in `treePath` is named after `module`.
bool isNamedAfterModule(std::string_view treePath, std::string_view module);

} // namespace tracelsp::resolve
