// Expands the format of a TableGen diagnostic: `%0`, `%select{a|b}1`, `%plural{1:a|:b}1` and
// others.
#pragma once

#include "index/rules/catalog_format.h"

namespace tracelsp {

/// `format` has no marker byte. `%sub{format}1,2` must contain the substituted format, not its
/// name.
std::vector<CatalogPattern> expandTableGenFormat(std::string_view format);

} // namespace tracelsp
