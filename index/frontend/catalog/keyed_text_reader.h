// Reads a text file in which keys are followed by formats, in one of these layouts:
//
//   KEY "format"       KEY = format       % KEY format       KEY
//   KEY:102:format     KEY: format        A description.       eng "format"
//                                                              ger "translation"
#pragma once

#include "index/frontend/catalog/catalog_entry.h"

namespace tracelsp {

std::vector<CatalogEntry> readKeyedTextCatalog(const CatalogInput &input);

} // namespace tracelsp
