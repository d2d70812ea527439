// Decides where and when a debugger must stop so that the program is about to print one hit.
//
// A line breakpoint stops once in each pass over the start of a source line, and compilers give all
// the code in a macro's arguments the macro's first line. A statement behind a branch or a loop on
// that line therefore does not print once for each pass.
#pragma once

#include "index/resolve/resolver.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>
#include <vector>

namespace tracelsp {

struct LoggedHit {
  uint32_t lineIndex = 0;
  bool isCertain = true;
};

/// The hits of one statement, from the start of a log through the requested line.
struct HitHistory {
  std::vector<LoggedHit> hits;
  bool hasAlternativeHit = false; ///< An uncounted line may also be a hit.

  bool isCountCertain() const;
};

struct BreakpointEvidence {
  /// The hits of the requested statement. The last one is the requested hit.
  HitHistory history;
  /// Returns the history of another statement.
  llvm::function_ref<HitHistory(const Message &)> readHistory;
  /// Returns the values that the requested statement printed on one line.
  llvm::function_ref<std::vector<Value>(uint32_t lineIndex)> readValues;
};

/// Why a breakpoint may stop elsewhere, even in unoptimized code.
enum class BreakpointCaveat : uint8_t { None, UnsureCount, UntestedBranch, Loop, UnknownFlow };

struct BreakpointPlan {
  std::string_view path;
  uint32_t line = 0;
  std::string condition; ///< An expression without side effects; may be empty.
  size_t passNumber = 1; ///< From 1, among the passes in which `condition` is true.
  BreakpointCaveat caveat = BreakpointCaveat::None;
};

/// Where the evidence is insufficient, prefers a plan that stops too early to one that never stops.
BreakpointPlan planBreakpoint(const Message &statement, const BreakpointEvidence &evidence);

} // namespace tracelsp
