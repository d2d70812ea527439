// Identifies a statement across snapshots.
#pragma once

#include "index/model/indexed_file.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace tracelsp {

/// A hash of a statement's file, function, pattern and rank among its duplicates in that function.
/// It excludes the line, so it survives edits elsewhere in the file. Valid within one process.
using StatementId = uint64_t;

/// Returns one id for each of `file.getMessages()`. `root` distinguishes equal paths in two roots.
std::vector<StatementId> computeStatementIds(std::string_view root, const IndexedFile &file);

} // namespace tracelsp
