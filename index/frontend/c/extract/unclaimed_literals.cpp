#include "index/frontend/c/extract/unclaimed_literals.h"

#include "index/frontend/c/extract/pattern_builder.h"
#include "index/model/indexed_file.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp {
namespace {

/// Longer literals are documents, programs or data.
constexpr size_t maxTextBytes = 1024;

/// Adjacent literals in a statement, and the innermost call around them.
struct LiteralRun {
  Tokens statement;
  size_t begin = 0;
  size_t end = 0;
  std::optional<size_t> open; ///< The index of the call's `(`.

  std::string_view getCallee() const { return open ? statement[*open - 1].text : ""; }
  char getPreviousKind() const { return getKindAt(statement, begin - 1); }
  char getNextKind() const { return getKindAt(statement, end); }
};

/// Returns the end of the literals and macro names that start at `start`.
size_t findLiteralsEnd(Tokens tokens, size_t start) {
  size_t end = start + 1;
  while (getKindAt(tokens, end) == token::string ||
         (getKindAt(tokens, end) == token::word && getKindAt(tokens, end + 1) != '('))
    ++end;
  return end;
}

/// Returns true if `run` is an operand of a comparison, a key, or the format of an input function.
bool isCompared(const ExtractionState &state, const LiteralRun &run) {
  if (run.getPreviousKind() == token::comparison || run.getNextKind() == token::comparison ||
      (run.getPreviousKind() == '[' && run.getNextKind() == ']'))
    return true;
  if (!run.open)
    return false;
  const SymbolEntry &callee = state.getSymbol(run.getCallee());
  if (callee.hint.isComparison)
    return true;
  const Rule *rule = callee.findRule(RuleKind::Data);
  if (rule == nullptr || rule->format == noArgument)
    return rule != nullptr;
  size_t argumentStart = *run.open + 1;
  for (unsigned index = 0; index < rule->format && argumentStart <= run.begin; ++index)
    argumentStart = findTopLevel(run.statement, ',', argumentStart) + 1;
  return argumentStart <= run.begin && run.begin < findTopLevel(run.statement, ',', argumentStart);
}

/// Returns true if `run`, in a test, can be the description of a check: one line in the last of
/// several arguments, as in `ok(result, "parses the header")`.
bool isCheckDescription(const LiteralRun &run, std::string_view pattern) {
  const llvm::StringRef callee = run.getCallee();
  return run.open && run.getPreviousKind() == ',' &&
         run.end + 1 == skipToken(run.statement, *run.open) &&
         !llvm::StringRef(pattern).rtrim().contains('\n') && !callee.ends_with_insensitive("eq") &&
         !callee.contains_insensitive("equal") && !callee.ends_with("_THAT");
}

/// Returns `tr("%1 of %2").arg(a).arg(b)` for its literal, or no tokens if no `.arg` follows.
Tokens findArgumentChain(const LiteralRun &run) {
  if (!run.open || *run.open + 1 != run.begin)
    return {};
  const size_t callEnd = skipToken(run.statement, *run.open);
  size_t end = callEnd;
  while (isArgCall(run.statement, end))
    end = skipToken(run.statement, end + 2);
  return end > callEnd ? sliceTokens(run.statement, *run.open - 1, end) : Tokens();
}

} // namespace

void addUnclaimedLiterals(ExtractionState &state, Tokens tokens) {
  const auto isUnclaimed = [&](const Token &current) {
    return current.kind == token::string && !state.literals.isRecentlyClaimed(current);
  };
  if (llvm::none_of(tokens, isUnclaimed))
    return;
  const std::vector<const char *> claimed = state.literals.getSorted();
  llvm::SmallVector<size_t, 8> calls;
  const ExtractionContext context;
  std::optional<bool> isInTest;
  for (size_t index = 0; index < tokens.size(); ++index) {
    if (tokens[index].kind == '(' && getKindAt(tokens, index - 1) == token::word)
      calls.push_back(index);
    if (tokens[index].kind != token::string ||
        llvm::binary_search(claimed, tokens[index].text.data()))
      continue;
    while (!calls.empty() && skipToken(tokens, calls.back()) <= index)
      calls.pop_back();
    const LiteralRun run = {tokens, index, findLiteralsEnd(tokens, index),
                            calls.empty() ? std::nullopt : std::optional(calls.back())};
    index = run.end - 1;
    const Tokens literals = sliceTokens(tokens, run.begin, run.end);
    const SourceSpan span = SourceSpan::fromTokens(literals);
    const std::string_view source(span.begin, span.end);
    if (source.size() > 2 * maxTextBytes || !source.contains(' '))
      continue;

    PendingMessage &message = state.messages.add({.span = span,
                                                  .callee = run.getCallee(),
                                                  .level = {Level::Text},
                                                  .flow = LineFlow::Stored});
    const Tokens chain = findArgumentChain(run);
    const std::string &pattern = message.text.pattern;
    if (!PatternBuilder(state, context, message.text)
             .appendFormat(chain.empty() ? literals : chain, {}, Dialect::Guess) ||
        pattern.size() > maxTextBytes || !isNaturalLanguage(pattern)) {
      state.messages.removeLast();
      continue;
    }
    if (!isInTest)
      isInTest = isTestPath(state.scope->getFile().path);
    if (isCompared(state, run) || (*isInTest && !isCheckDescription(run, pattern)))
      message.role = MessageRole::Data;
  }
}

} // namespace tracelsp
