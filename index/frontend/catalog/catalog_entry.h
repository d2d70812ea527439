// The interface of the catalog readers. To add a format, write a `CatalogReader` and list it in
// catalog_frontend.cpp.
#pragma once

#include "index/model/level.h"
#include "index/rules/catalog_format.h"

#include <optional>

namespace tracelsp {

/// Longer texts are documents, not messages.
inline constexpr size_t maxCatalogTextBytes = 4096;

struct CatalogEntry {
  /// The name that code uses for the entry. For a gettext entry, the original text.
  std::string key;
  std::string format; ///< With its escapes decoded.
  CatalogDialect dialect = CatalogDialect::Guess;
  std::optional<Level> level;
  std::string locale;      ///< Empty for an original.
  std::string context;     ///< The `msgctxt` of a gettext entry.
  std::string_view source; ///< The part of `CatalogInput::text` that defines the entry.
};

struct CatalogInput {
  std::string_view path;
  std::string_view text;   ///< Any bytes; lines end with LF or CRLF.
  bool isDeclared = false; ///< A catalog rule names the file, so it need not look like a catalog.
};

/// Returns the entries in source order, and skips what it cannot parse. Takes linear time.
using CatalogReader = std::vector<CatalogEntry> (*)(const CatalogInput &input);

} // namespace tracelsp
