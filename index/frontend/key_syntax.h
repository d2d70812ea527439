// Recognizes catalog keys, and the callees that may take one, by their spelling.
#pragma once

#include "index/support/text_scanning.h"

namespace tracelsp {

/// Returns true for `UPPER_CASE` with an underscore, and for `kCamelCase`.
inline bool isConstantName(std::string_view name) {
  if (name.size() < 4 || isDigitByte(name[0]))
    return false;
  return name[0] == 'k' ? name[1] >= 'A' && name[1] <= 'Z'
                        : isUpperCaseName(name) && name.contains('_');
}

/// What the words in the name of a callee or a namespace suggest.
struct CalleeWords {
  bool isReporting = false; ///< `ERR_raise`, `Diag`, `log_warning`: a constant may select a text.
  bool isMessage = false;   ///< `send_msg`, `MessageTemplate`: likewise, but as often a protocol.
  bool isAssertion = false; ///< `assert`, `DCHECK_EQ`, `BUG_ON`
};

/// Allocates no memory, so the scanner can call it for each candidate.
CalleeWords findCalleeWords(std::string_view name);

/// A lower-case substring of each word that `findCalleeWords` knows, except those that count only
/// in upper-case names. Each is rare in other identifiers.
inline constexpr auto calleeWordTrigrams =
    std::to_array<std::string_view>({"ais", "bug", "epo", "err", "fai", "hec", "hro", "iag", "log",
                                     "msg", "nre", "pan", "ssa", "sse", "tal", "tf(", "war"});

} // namespace tracelsp
