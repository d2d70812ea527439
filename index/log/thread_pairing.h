// Splits two runs into threads, and decides which thread of one corresponds to which of the other.
#pragma once

#include "index/log/run_trace.h"

#include <array>
#include <vector>

namespace tracelsp {

/// The hits of one thread, in log order.
using ThreadHits = std::vector<const TraceHit *>;
/// A thread of the first run and one of the second. One is empty if the other has no counterpart.
using ThreadPair = std::array<ThreadHits, 2>;

/// Returns a single pair with all hits unless threads interleave in one of the runs. Ids that only
/// follow each other may be sessions or times, and do not affect the order of the hits.
std::vector<ThreadPair> pairThreads(const RunTrace &first, const RunTrace &second);

} // namespace tracelsp
