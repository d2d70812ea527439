// Reads a `.properties` file: `key = format`. The locale is the suffix of `name_de.properties`.
#pragma once

#include "index/frontend/catalog/catalog_entry.h"

namespace tracelsp {

std::vector<CatalogEntry> readPropertiesCatalog(const CatalogInput &input);

} // namespace tracelsp
