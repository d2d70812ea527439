// How the generic front end stores definitions in a `DefinitionTable`.
//
//   Constant   The text is `"` and the decoded value.
//   Function   A wrapper. The first line of the text has its parameters, separated by commas and
//              with `*` before a variadic one. The other lines are the statements that use them.
#pragma once

#include "index/rules/rule.h"

#include <string>
#include <string_view>
#include <utility>

namespace tracelsp::generic {

/// Returns the name under which `name` is exported, so that each language has its own namespace.
inline std::string getExportedName(Language language, std::string_view name) {
  return std::string(languageNames[std::to_underlying(language)]).append(" ").append(name);
}

/// Returns true if the string `text` may be the key of a `.properties` entry.
inline bool isCatalogKey(std::string_view text) {
  return text.size() > 3 && !text.contains(' ') && !text.contains('/') &&
         (text.contains('.') || text.contains('_'));
}

} // namespace tracelsp::generic
