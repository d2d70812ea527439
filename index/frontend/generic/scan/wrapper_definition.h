#pragma once

#include "index/frontend/definition_table.h"
#include "index/frontend/generic/scan/root_finder.h"
#include "index/frontend/generic/scan/wrapper_parameters.h"

namespace tracelsp::generic {

/// The results of scanning one file.
struct ParsedFile {
  const TokenList &tokens;
  const LanguageSyntax &syntax;
  const NodeStorage &storage;
  std::span<const FoundRoot> roots; ///< In source order.
  CalleeFilter &callees;
};

/// Exports `function` in the form of exported_names.h if it prints one of its text `parameters`.
/// Returns true if it does.
bool addWrapperDefinition(const ParsedFile &file, const Scope &function,
                          const ParameterList &parameters, DefinitionTableBuilder &definitions);

} // namespace tracelsp::generic
