// Converts Yacc and Lex files to C in place, so that all offsets stay valid.
#pragma once

#include "index/frontend/c/scan/source_kind.h"

#include <string>

namespace tracelsp {

/// Replaces `%%`. The scanner closes all open blocks at this pseudo-directive.
inline constexpr std::string_view grammarSectionEnd = "#%";

/// Overwrites the parts of `text` that are not C.
void maskGrammarSyntax(std::string &text, CSourceKind kind);

} // namespace tracelsp
