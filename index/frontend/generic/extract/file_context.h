// What the extraction of one file can look up: rules, definitions in other files and catalogs.
#pragma once

#include "index/frontend/generic/extract/call_expression.h"
#include "index/frontend/generic/language_syntax.h"
#include "index/frontend/generic/scan/callee_filter.h"
#include "index/frontend/translation_selector.h"

#include <llvm/ADT/DenseSet.h>

namespace tracelsp::generic {

class FileContext {
public:
  FileContext(const LanguageSyntax &language, const RuleSet &ruleSet, CalleeFilter &calleeFilter,
              const SymbolIndex &symbols, SymbolFile symbolFile, const Blob &code);
  FileContext(const FileContext &) = delete;
  FileContext &operator=(const FileContext &) = delete;

  /// Returns the rules of `kind` that fit the callee and the receiver of `call` and the file's
  /// imports, in order of precedence.
  llvm::SmallVector<const NamedRule *, 4> findRules(const CallExpression &call,
                                                    RuleKind kind) const;
  /// Returns the first of `findRules`, or null.
  const Rule *findRule(const CallExpression &call, RuleKind kind) const;

  /// Returns the definitions of `name` that have `kind`, nearest file first.
  std::vector<Definition> findDefinitions(std::string_view name, DefinitionKind kind);
  /// Returns `catalogs.findKey(key)`. Each translation of a message asks for the same key again.
  std::span<const Definition> findCatalogEntries(std::string_view key);
  /// Returns true if `callee` is named like a lookup of a text, and one of the file's calls of it
  /// on `receiver` has the key of a catalog entry.
  bool isBundleLookup(std::string_view receiver, std::string_view callee);
  /// Returns true if `qualifier` is the name of the file of `definition` or of its directory.
  static bool isQualifierOf(std::string_view qualifier, const Definition &definition);

  /// Returns the text of the `ModuleDefinition` `name`.
  std::optional<std::string_view> findModuleDefinition(std::string_view name);
  /// Returns the module around `root`, as a logger prints it.
  std::string findModuleName(const Root &root);
  /// Returns the logger name that `expression` stands for, or an empty string.
  std::string evaluateLoggerName(Expression expression);
  bool hasImport(std::string_view module) const;
  /// Returns true if a call without a receiver can reach `definition`: its file is imported or is
  /// in this file's directory, and this file does not declare `name` itself.
  bool isInScope(std::string_view name, const Definition &definition) const;

  const LanguageSyntax &syntax;
  const RuleSet &rules;
  CalleeFilter &callees;
  SymbolFile file;
  CodeUnit unit;
  std::vector<uint32_t> dependencies;
  CatalogLookup catalogs;
  TranslationSelector translations;

private:
  const SymbolIndex &symbols_;
  std::vector<std::string_view> imports_;
  std::optional<std::string> moduleName_;
  llvm::StringMap<std::vector<Definition>> entriesByKey_;
  /// The receivers and callees for which `isBundleLookup` is true, once it has been called.
  std::optional<llvm::DenseSet<std::pair<llvm::StringRef, llvm::StringRef>>> bundleLookups_;
};

} // namespace tracelsp::generic
