// Finds the level that an argument of a call names.
#pragma once

#include "index/frontend/c/extract/call_syntax.h"

namespace tracelsp {

/// Returns the level of a constant in `argument`, such as `LOG_ERR`, `Level::Warn` or `kDebug`.
std::optional<Level> findConstantLevel(Tokens argument);

/// Returns the level of `argument` if it can only be a level: `LOG_INFO`, but not `Status::Error`.
std::optional<Level> findUnambiguousLevel(Tokens argument);

/// Returns the level that a constant, a channel or a string before the format of `call` names.
std::optional<Level> findArgumentLevel(const CallSyntax &call);

/// Returns the level in the definition of a constant before the format of `call`, such as
/// `#define NET_IO CHANNEL(7, AS_DEBUG)`.
std::optional<Level> findDefinedLevel(const ExtractionState &state, const CallSyntax &call);

/// Returns the level of a format prefix that starts an argument, as in `dprintk(KERN_ERR "text")`.
std::optional<Level> findFormatPrefixLevel(const RuleSet &rules, const CallSyntax &call);

} // namespace tracelsp
