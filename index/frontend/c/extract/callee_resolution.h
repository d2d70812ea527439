// Selects the rule or the definitions that describe a callee.
#pragma once

#include "index/frontend/c/extract/call_syntax.h"

namespace tracelsp {

/// The syntactic role of a name, which determines the kinds of rule that may apply.
enum class CalleeUsage : uint8_t { Called, Streamed, AsValue };

struct CalleeResolution {
  const Rule *rule = nullptr; ///< If set, the other fields are unused.
  std::span<const Definition> definitions;
  const Rule *fallback = nullptr; ///< Applies if no definition prints.
  bool isAmbiguous = false;       ///< No definition is visible, and several distant files have one.
  ScopeDistance distance = ScopeDistance::Nowhere;
};

CalleeResolution resolveCallee(const ExtractionState &state, const CallSyntax &call,
                               CalleeUsage usage, const ExtractionContext &context);

} // namespace tracelsp
