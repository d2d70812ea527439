// Reads a gettext `.po` file. Each plural form is an entry: the key of form 0 is `msgid`, and the
// key of the others is `msgid_plural`. Fuzzy, obsolete and untranslated entries are omitted.
#pragma once

#include "index/frontend/catalog/catalog_entry.h"

namespace tracelsp {

std::vector<CatalogEntry> readGettextCatalog(const CatalogInput &input);

} // namespace tracelsp
