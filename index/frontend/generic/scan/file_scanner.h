// Turns one file into its `ScannedCode` and its definitions.
#pragma once

#include "index/frontend/generic/scan/root_finder.h"
#include "index/frontend/language_frontend.h"

namespace tracelsp::generic {

/// Reusable from file to file.
class FileScanner {
public:
  FileScanner(const LanguageSyntax &syntax, CalleeFilter &callees)
      : syntax_(syntax), callees_(callees) {}

  ScannedFile scanFile(const ScanInput &input);
  /// Returns the code of a wrapper's `statements`, which use `parameters`.
  Blob scanWrapper(std::string_view statements, std::span<const std::string_view> parameters);

private:
  /// What encloses a scope, or a root.
  struct ScopePath {
    uint32_t function = noToken; ///< An index in the scopes.
    uint32_t type = noToken;
    uint32_t module = noToken;
  };

  std::string_view normalizeLineEnds(std::string_view text);
  void findScopes();
  /// Returns the path of a token inside the scope `scope`, or outside all if that is `noToken`.
  ScopePath getInnerPath(uint32_t scope) const;
  std::string getQualifiedName(uint32_t scope) const;
  void addRoots(std::span<const FoundRoot> found);
  void addConstant(const FoundRoot &found, const Root &root);
  void addFunctions(bool allFunctions);
  Blob packCode(bool allFunctions);

  const LanguageSyntax &syntax_;
  CalleeFilter &callees_;
  std::string normalizedText_;
  TokenList tokens_;
  Declarations declarations_;
  std::vector<uint32_t> parentScopes_;
  std::vector<bool> isWrapper_; ///< For each scope.
  NodeStorage storage_;
  std::vector<Root> roots_; ///< Until `addFunctions`, `function` is an index in the scopes.
  std::vector<FunctionRecord> functions_;
  DefinitionTableBuilder definitions_;
};

} // namespace tracelsp::generic
