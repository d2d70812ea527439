// The tokens of a call, or of a name that is used as a stream.
#pragma once

#include "index/frontend/c/extract/extraction_state.h"

namespace tracelsp {

using ArgumentList = llvm::SmallVector<Tokens, 8>;

/// The part of a call that follows the callee's name.
struct CallArguments {
  Tokens tokens;  ///< The contents of the parentheses.
  size_t end = 0; ///< The index after the call.
  bool hasParentheses = false;
};

/// The callee is `code[nameIndex]`.
CallArguments findCallArguments(Tokens code, size_t nameIndex);

struct CallSyntax {
  /// The callee is `code[nameIndex]`; arguments in parentheses may follow it.
  CallSyntax(SymbolCache &cache, Tokens code, size_t nameIndex);

  /// Returns the argument at `index`; empty if there is none.
  Tokens getArgument(unsigned index) const {
    return index < arguments.size() ? arguments[index] : Tokens();
  }

  const SymbolEntry *symbol;
  Tokens tokens; ///< From the callee's qualifier to the closing parenthesis.
  const Token *nameToken;
  Tokens argumentTokens; ///< The contents of the parentheses.
  ArgumentList arguments;
  std::string_view scope;    ///< The `fmt` of `fmt::print`.
  std::string_view receiver; ///< The `logger` of `logger->warn`.
  bool isMember = false;
  bool hasParentheses = false;
};

bool hasString(Tokens tokens);

/// Returns the index of the first argument that contains a string literal, or `noArgument`.
unsigned findFirstTextArgument(const ArgumentList &arguments);

/// Returns the span of the call-site tokens in `tokens`, or that of the enclosing macro call if
/// `anchor` comes from a macro body.
SourceSpan getSourceSpan(Tokens tokens, const Token &anchor, const ExtractionContext &context);

/// Returns the expansion of the macro `definition` followed by `trailing`, with brackets matched.
/// Returns no tokens if the budget is exhausted. See `ParsedMacro::expand` for `isNested`.
Tokens expandMacro(ExtractionState &state, const Definition &definition, Tokens arguments,
                   Tokens trailing = {}, bool isNested = false);

} // namespace tracelsp
