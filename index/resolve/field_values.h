// Ties the structured fields of a statement to their values in a log line.
#pragma once

#include "index/resolve/resolver.h"
#include "index/resolve/result_builder.h"

namespace tracelsp::resolve {

/// If a field of its statement follows `piece` in `text`, ends `extent` before the fields, so that
/// a final placeholder does not include them.
void excludeFields(const LinePiece &piece, std::string_view text, PrintedExtent &extent);

/// Appends to `match.values` those of its statement's fields that `line` has, in source order.
void appendFieldValues(std::string_view line, Match &match);

} // namespace tracelsp::resolve
