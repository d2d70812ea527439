#include "index/frontend/c/extract/call_syntax.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp {

CallArguments findCallArguments(Tokens code, size_t nameIndex) {
  size_t open = nameIndex + 1;
  if (getKindAt(code, open) == '<' && code[open].bracketSpan > 0)
    open = skipToken(code, open);
  if (getKindAt(code, open) != '(')
    return {.end = open};
  const Tokens contents = getBracketContents(code, open);
  if (const size_t end = skipToken(code, open);
      std::to_address(contents.end()) != code.data() + end)
    return {contents, end, true};
  // A call without a closing parenthesis, as in a buffer that is being edited, ends at its `;`.
  const size_t semicolon = findTopLevel(contents, ';');
  return {contents.first(semicolon), open + 1 + semicolon, true};
}

CallSyntax::CallSyntax(SymbolCache &cache, Tokens code, size_t nameIndex)
    : symbol(&cache.getSymbol(code[nameIndex].text)), nameToken(&code[nameIndex]) {
  size_t first = nameIndex;
  while (getKindAt(code, first - 1) == token::scope && getKindAt(code, first - 2) == token::word)
    first -= 2;
  if (first < nameIndex)
    scope = code[nameIndex - 2].text;
  isMember = getKindAt(code, first - 1) == '.' || getKindAt(code, first - 1) == token::arrow;
  if (isMember && getKindAt(code, first - 2) == token::word)
    receiver = code[first - 2].text;

  const CallArguments found = findCallArguments(code, nameIndex);
  hasParentheses = found.hasParentheses;
  argumentTokens = found.tokens;
  splitAtCommas(argumentTokens.first(findTopLevel(argumentTokens, ';')), arguments);
  tokens = sliceTokens(code, first, found.end);
}

bool hasString(Tokens tokens) {
  return llvm::any_of(tokens, [](const Token &current) { return current.kind == token::string; });
}

unsigned findFirstTextArgument(const ArgumentList &arguments) {
  const auto *const found = llvm::find_if(arguments, hasString);
  return found == arguments.end() ? noArgument : found - arguments.begin();
}

SourceSpan getSourceSpan(Tokens tokens, const Token &anchor, const ExtractionContext &context) {
  if (!anchor.isAtCallSite)
    return context.expansion.span;
  const auto isAtCallSite = std::mem_fn(&Token::isAtCallSite);
  const Token &last = *llvm::find_if(llvm::reverse(tokens), isAtCallSite);
  const char *begin = llvm::find_if(tokens, isAtCallSite)->text.data();
  return {begin, std::max(begin, last.text.data() + last.text.size())};
}

Tokens expandMacro(ExtractionState &state, const Definition &definition, Tokens arguments,
                   Tokens trailing, bool isNested) {
  const ParsedMacro &macro = state.getSymbolCache().getMacro(definition);
  state.budget.charge(macro.getMaxExpansionSize(arguments.size()) + trailing.size());
  std::vector<Token> *tokens = state.allocateExpansion();
  if (tokens == nullptr)
    return {};
  macro.expand(arguments, isNested, state.arena, *tokens);
  matchBrackets(*tokens);
  if (trailing.empty())
    return *tokens;
  // A stream in parentheses, such as `(dbgs() << tag)`, forms one expression with `trailing`.
  if (const Tokens inner = stripParentheses(*tokens); inner.size() < tokens->size()) {
    const ptrdiff_t depth = inner.data() - tokens->data();
    tokens->resize(depth + inner.size());
    tokens->erase(tokens->begin(), tokens->begin() + depth);
  }
  tokens->insert(tokens->end(), trailing.begin(), trailing.end());
  matchBrackets(*tokens);
  return *tokens;
}

} // namespace tracelsp
