// Finds where two runs first execute different statements. docs/diff.md explains the rules.
#pragma once

#include "index/log/run_trace.h"

#include <optional>

namespace tracelsp {

struct Divergence {
  /// The next hit of each run. Empty if the run, or its thread, has no further one.
  std::optional<TraceHit> first;
  std::optional<TraceHit> second;
  /// The branch to show: that of `second`, unless only `first` is a certain hit that the other run
  /// lacks.
  Message statement;
};

/// Both runs must be resolved against one snapshot. Takes time linear in their hits.
std::optional<Divergence> findDivergence(const RunTrace &first, const RunTrace &second);

} // namespace tracelsp
