// The mutable state of the extraction of one statement.
#pragma once

#include "index/frontend/c/extract/extraction_arena.h"
#include "index/frontend/c/extract/extraction_context.h"
#include "index/frontend/c/extract/setting_variables.h"
#include "index/frontend/c/extract/symbol_lookup.h"
#include "index/frontend/c/extract/work_budget.h"
#include "index/frontend/translation_selector.h"

#include <llvm/ADT/DenseSet.h>

namespace tracelsp {

/// Replaces the format parameter while the body of a wrapper function is analyzed.
inline constexpr char wrapperProbe = '\x1f';

/// The definitions that are being visited, outermost first.
struct ExpansionStack {
  llvm::SmallVector<const DefinitionRecord *, 8> macros; ///< These are not expanded again.
  llvm::SmallVector<const DefinitionRecord *, 4> wrappers;
  bool isInFixedWrapper = false; ///< The innermost of `wrappers` has no variadic parameter.
  bool hasCycle = false;         ///< A wrapper called itself, or the depth limit was reached.
};

/// Results for the callees of one file.
struct CalleeCache {
  /// The macros and call shapes that printed nothing.
  llvm::DenseSet<std::pair<const DefinitionRecord *, uint32_t>> silentCalls;
  /// The wrappers whose dependencies have been added to those of the file.
  llvm::DenseSet<const WrapperSummary *> usedWrappers;
  /// Summaries that are valid only for the current `ExpansionStack`.
  std::vector<std::unique_ptr<WrapperSummary>> provisionalWrappers;
};

struct ExtractionState {
  void beginFile(FileScope &fileScope);
  /// `function` is the qualified name of the enclosing function.
  void beginStatement(uint32_t statementLine, std::string_view function, size_t tokenCount);

  SymbolCache &getSymbolCache() const { return scope->getCache(); }
  const RuleSet &getRules() const { return getSymbolCache().getRules(); }
  const SymbolEntry &getSymbol(std::string_view name) const {
    return getSymbolCache().getSymbol(name);
  }
  /// Returns the definitions of `symbol` at the current statement. See `FileScope::find`.
  LookupResult findDefinitions(const SymbolEntry &symbol,
                               const SymbolFile *macroFile = nullptr) const {
    return scope->find(symbol, line, macroFile);
  }

  /// Returns a token buffer that is valid until the next statement; null if the budget is
  /// exhausted.
  std::vector<Token> *allocateExpansion() {
    return budget.chargeExpansion() ? &arena.allocateTokenBuffer() : nullptr;
  }

  FileScope *scope = nullptr;
  CatalogLookup *catalogs = nullptr;
  SettingVariables *settings = nullptr; ///< Null in the analysis of a wrapper function.
  uint32_t line = 0;
  std::string_view functionName;               ///< The value of `__func__`; may be empty.
  const ParsedMacro *enclosingMacro = nullptr; ///< Set for a statement in a `#define`.

  ExtractionArena arena;
  WorkBudget budget;
  PendingMessages messages;
  ClaimedLiterals literals;
  ExpansionStack stack;
  CalleeCache callees;
  TranslationSelector translations;
};

/// Adds the messages in the tokens to the state. The statement visitor passes itself to the
/// components that produce more code to visit, so that they do not depend on it.
using CodeVisitor = void (*)(ExtractionState &, Tokens, const ExtractionContext &);

} // namespace tracelsp
