// Resolved lines as short strings that a test can compare.
#pragma once

#include "index/resolve/resolver.h"
#include "tests/index/support/tree.h"

namespace tracelsp {

/// `exact a.c:3 name=[x] + a.c:4 n~[1 2] or b.c:9`: the status, each statement with its values (`~`
/// if uncertain), and the alternatives unless it is exact.
std::string formatResult(const ResolvedLine &line);

using Lines = std::vector<std::string>;
Lines resolveLines(const Snapshot &snapshot, const Lines &log);
std::string resolveLine(const Snapshot &snapshot, const std::string &line);

} // namespace tracelsp
