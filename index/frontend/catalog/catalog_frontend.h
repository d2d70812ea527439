// The front end for catalog files. It exports each entry under its key, so that the statements that
// name the key become messages, and it adds each original text as a message of level `text`.
#pragma once

#include "index/frontend/language_frontend.h"

namespace tracelsp {

class RuleSet;

/// Returns true if a rule names the file `path`, or if its name suggests a catalog.
bool isCatalogPath(std::string_view path, const RuleSet &rules);

/// `rules` must outlive the result.
std::unique_ptr<LanguageFrontend> createCatalogFrontend(const RuleSet &rules);

} // namespace tracelsp
