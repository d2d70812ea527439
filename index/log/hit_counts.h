// The one definition of a hit: a single execution of a statement, as a log shows it. The command
// line and the language server both count with `getHits` and `HitCount`.
#pragma once

#include "index/resolve/resolver.h"

#include <llvm/ADT/SmallVector.h>

namespace tracelsp {

enum class HitKind : uint8_t {
  Certain,     ///< No other statement can have printed the text.
  Unsure,      ///< The statement is the most likely one.
  Alternative, ///< The statement matches, but another is more likely.
};

struct StatementHit {
  Message statement; ///< Never a translation.
  HitKind kind = HitKind::Certain;
};

/// Returns true if no other statement can have printed the text of `match`.
bool isCertain(const ResolvedLine &line, const Match &match);

/// Returns the hits that start at `match`: that of its own statement, then those of its `via`, then
/// its alternatives. Empty if `match` continues an earlier hit or only names a location.
llvm::SmallVector<StatementHit, 2> getHits(const ResolvedLine &line, const Match &match);

/// Returns false if `statement` prints no word of its own, so that a log need not show its hits.
bool hasCountableHits(const Message &statement);

struct HitCount {
  size_t count = 0;            ///< Certain and unsure hits.
  size_t unsureCount = 0;      ///< Included in `count`.
  size_t alternativeCount = 0; ///< Not included in `count`.

  size_t getCertainCount() const { return count - unsureCount; }
  /// Returns the most certain kind of hit that was added, or `Alternative` if there was none.
  HitKind getStrongestKind() const {
    return getCertainCount() > 0 ? HitKind::Certain
           : count > 0           ? HitKind::Unsure
                                 : HitKind::Alternative;
  }
  void add(HitKind kind);
  void merge(const HitCount &other);
};

} // namespace tracelsp
