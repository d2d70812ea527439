// Reads the diagnostics of a TableGen file: `def key : Error<"format">;`.
#pragma once

#include "index/frontend/catalog/catalog_entry.h"

namespace tracelsp {

std::vector<CatalogEntry> readTableGenCatalog(const CatalogInput &input);

} // namespace tracelsp
