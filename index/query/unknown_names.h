// Detects a filter term that names nothing, and suggests similar names.
#pragma once

#include "index/query/filter_term.h"
#include "index/store/snapshot.h"

namespace tracelsp {

/// `term` is on a function, a category, a callee or a path, and is not negated. Returns nothing if
/// a message of any level satisfies it. Otherwise returns up to three of the most similar names,
/// which may be none.
std::optional<std::vector<std::string>> suggestForUnknownName(const Snapshot &snapshot,
                                                              const FilterTerm &term);

} // namespace tracelsp
