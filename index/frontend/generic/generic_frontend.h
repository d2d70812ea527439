// The front end that a `LanguageSyntax` table drives: scan/ parses the expressions that may hold a
// message, extract/ applies the rules to them, and flow/ parses a function's statements on demand.
#pragma once

#include <memory>

namespace tracelsp {

class LanguageFrontend;
class RuleSet;

namespace generic {

struct LanguageSyntax;

/// `syntax` and `rules` must outlive the result.
std::unique_ptr<LanguageFrontend> createFrontend(const LanguageSyntax &syntax,
                                                 const RuleSet &rules);

} // namespace generic
} // namespace tracelsp
