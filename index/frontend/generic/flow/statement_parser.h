#pragma once

#include "index/frontend/generic/language_syntax.h"
#include "index/frontend/statement_tree.h"

namespace tracelsp::generic {

/// Implements `LanguageFrontend::parseFunction`.
std::optional<FlowStatement> parseFunctionBody(const FunctionSource &source,
                                               const LanguageSyntax &syntax);

} // namespace tracelsp::generic
