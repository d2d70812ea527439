#include "index/frontend/c/extract/statement_visitor.h"

#include "index/frontend/c/extract/assertions.h"
#include "index/frontend/c/extract/callee_resolution.h"
#include "index/frontend/c/extract/enable_inference.h"
#include "index/frontend/c/extract/macro_expander.h"
#include "index/frontend/c/extract/rule_application.h"
#include "index/frontend/c/extract/stream_expression.h"
#include "index/frontend/c/extract/wrapper_application.h"

#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp {
namespace {

bool isStatementKeyword(const Token &current) {
  if (current.kind != token::word)
    return false;
  switch (const std::string_view word = current.text; word.size()) {
  case 2:
    return word == "if" || word == "do";
  case 3:
    return word == "for";
  case 4:
    return word == "else" || word == "case";
  case 5:
    return word == "while" || word == "throw";
  case 6:
    return word == "switch" || word == "return";
  default:
    return false;
  }
}

bool endsExpression(const Token &current) {
  switch (current.kind) {
  case ';':
  case ',':
  case '?':
  case ':':
  case '=':
  case ')':
  case '}':
  case token::logical:
    return true;
  default:
    return isStatementKeyword(current);
  }
}

/// Returns true if `tokens` contain a string literal, a `<<` or a call.
bool mayPrint(Tokens tokens) {
  return llvm::any_of(tokens, [](const Token &current) {
    return current.kind == token::string || current.kind == token::shift || current.kind == '(';
  });
}

bool hasCallSiteText(Tokens tokens) {
  return llvm::any_of(tokens, [](const Token &current) {
    return current.isAtCallSite && (current.kind == token::string || current.kind == token::shift);
  });
}

/// Returns true if `call`, which has no call-site text, may print a message.
bool mayPrintWithoutText(const CallSyntax &call, const ExtractionContext &context) {
  const SymbolEntry &symbol = *call.symbol;
  return !symbol.rules.empty() || (call.nameToken->isAtCallSite && symbol.isEvent) ||
         (symbol.hint.level == Level::Debug && isUpperCaseName(symbol.text) &&
          context.guard.start == nullptr);
}

/// Returns true if a call of `name` without call-site text prints nothing. Most callees only
/// compute a value, and this test spares them an entry in the symbol cache.
bool needsTextToPrint(std::string_view name, const RuleSet &rules) {
  return !isUpperCaseName(name) && !rules.byName.contains(name) &&
         rules.findEventPrefix(name).empty();
}

class StatementVisitor {
public:
  StatementVisitor(ExtractionState &state, Tokens tokens, const ExtractionContext &context)
      : state_(state), tokens_(tokens), context_(&context) {}

  void visitStatements() {
    while (index_ < tokens_.size()) {
      const Token &current = tokens_[index_];
      const char nextKind = getKindAt(tokens_, index_ + 1);
      if (current.is("if") && nextKind == '(') {
        visitIf();
      } else if (current.kind == '{') {
        ExtractionContext block = *context_;
        block.isAtStatementLevel = true;
        block.isAtFileScope = false;
        visitCode(state_, getBracketContents(tokens_, index_), block);
        index_ = skipToken(tokens_, index_);
      } else if (current.is("throw") && nextKind == token::word) {
        visitThrow();
      } else if (isStatementKeyword(current) && nextKind == '(' && !current.is("return")) {
        visitNested(getBracketContents(tokens_, index_ + 1), *context_);
        index_ = skipToken(tokens_, index_ + 1);
      } else if (endsExpression(current)) {
        ++index_;
      } else {
        visitExpression();
      }
    }
  }

private:
  /// Visits arguments or operands.
  void visitNested(Tokens tokens, const ExtractionContext &context) {
    const auto mayHaveMessage = [](const Token &current) {
      return current.bracketSpan > 0 || current.kind == token::shift;
    };
    if (llvm::none_of(tokens, mayHaveMessage))
      return;
    ExtractionContext inner = context;
    inner.isAtStatementLevel = false;
    visitCode(state_, tokens, inner);
  }

  void visitIf() {
    const Tokens condition = getBracketContents(tokens_, index_ + 1);
    visitNested(condition, *context_);
    const size_t start = skipToken(tokens_, index_ + 1);
    index_ = getKindAt(tokens_, start) == '{' ? skipToken(tokens_, start)
                                              : findTopLevel(tokens_, ';', start);
    const Tokens body = sliceTokens(tokens_, start, index_);
    const size_t first = getKindAt(body, 0) == '{' ? 1 : 0;
    const bool exitsEarly =
        first < body.size() && (body[first].is("return") || body[first].is("break"));
    if (mayPrint(body)) {
      visitCode(state_, body, enterCondition(state_, *context_, condition, false));
    } else if (exitsEarly || body.size() <= 2 * first) {
      contextAfterExit_ = enterCondition(state_, *context_, condition, true);
      context_ = &*contextAfterExit_;
    }
  }

  void visitThrow() {
    const size_t start = ++index_;
    while (index_ < tokens_.size() && !endsExpression(tokens_[index_]))
      index_ = skipToken(tokens_, index_);
    ExtractionContext inner = *context_;
    inner.levels.isThrown = true;
    visitNested(sliceTokens(tokens_, start, index_), inner);
  }

  /// Visits the arguments of a call that yielded a message. They compute values and are not thrown.
  void visitValues(const CallSyntax &call) {
    ExtractionContext inner = *context_;
    inner.levels.isThrown = false;
    visitNested(call.argumentTokens, inner);
  }

  void visitExpression() {
    const size_t start = index_;
    bool hasShift = false;
    for (; index_ < tokens_.size() && !endsExpression(tokens_[index_]);
         index_ = skipToken(tokens_, index_)) {
      hasShift |= tokens_[index_].kind == token::shift;
      // The block of a loop macro ends the expression; a lambda among stream operands does not.
      if (tokens_[index_].kind == '{' && !hasShift && getKindAt(tokens_, index_ - 1) == ')')
        break;
    }
    const Tokens expression = sliceTokens(tokens_, start, index_);
    const char before = getKindAt(tokens_, start - 1);
    const bool isStatement = context_->isAtStatementLevel && before != '=' &&
                             (before != token::word || !tokens_[start - 1].is("return"));
    const size_t messageCount = state_.messages.size();
    if (isStatement)
      addAssertion(state_, expression, *context_);
    visitCalls(expression.first(
        hasShift ? extractStreamExpression(state_, expression, *context_, isStatement, visitCode)
                 : expression.size()));
    if (context_->guard.start != nullptr && isStatement && state_.messages.size() == messageCount &&
        callsPrinter(expression))
      addOpaqueMessage(expression, *context_);
  }

  /// Returns true for `Node->dump()` and `printTree(dbgs(), Root)`.
  bool callsPrinter(Tokens tokens) const {
    for (size_t index = 0; index < tokens.size(); index = skipToken(tokens, index))
      if (tokens[index].kind == token::word && tokens[index].isAtCallSite &&
          getKindAt(tokens, index + 1) == '(' &&
          state_.getSymbol(tokens[index].text).hint.isPrinter)
        return true;
    return false;
  }

  /// Adds a message that consists of one placeholder, for guarded code that prints unknown text.
  void addOpaqueMessage(Tokens code, const ExtractionContext &context) {
    const auto anchor = llvm::find_if(code, std::mem_fn(&Token::isAtCallSite));
    if (anchor == code.end())
      return;
    state_.messages
        .add({.span = getSourceSpan(code, *anchor, context),
              .guard = context.guard.start,
              .callee = context.guard.callee,
              .category = context.category,
              .enable = context.enable,
              .origin = context.guard.origin,
              .level = decideLevel({.rule = {Level::Debug, true}, .enclosing = context.levels}),
              .callId = state_.messages.createCallId(),
              .usesCallSite = true})
        .text.addPlaceholder(marker::any, code);
  }

  void visitCalls(Tokens tokens) {
    for (size_t index = 0; index < tokens.size();) {
      const size_t open =
          getKindAt(tokens, index + 1) == '<' ? skipToken(tokens, index + 1) : index + 1;
      if (tokens[index].kind == token::word && getKindAt(tokens, open) == '(') {
        index = visitCall(tokens, index);
        continue;
      }
      if (visitPointerCall(tokens, index)) {
        index = skipToken(tokens, skipToken(tokens, index));
        continue;
      }
      if (tokens[index].kind == '{')
        visitCode(state_, sliceTokens(tokens, index, skipToken(tokens, index)), *context_);
      else if (tokens[index].kind == '(' && tokens.size() == skipToken(tokens, 0))
        visitCode(state_, getBracketContents(tokens, index), *context_);
      else if (tokens[index].bracketSpan > 0)
        visitNested(getBracketContents(tokens, index), *context_);
      index = skipToken(tokens, index);
    }
  }

  /// Visits `(*callee)(arguments)` at `open` as `callee(arguments)`. Returns false for other code.
  bool visitPointerCall(Tokens tokens, size_t open) {
    const size_t end = skipToken(tokens, open);
    if (tokens[open].kind != '(' || getKindAt(tokens, open + 1) != '*' ||
        getKindAt(tokens, end) != '(' || tokens[end - 2].kind != token::word)
      return false;
    const Tokens arguments = sliceTokens(tokens, end, skipToken(tokens, end));
    std::vector<Token> *direct = hasCallSiteText(arguments) ? state_.allocateExpansion() : nullptr;
    if (direct == nullptr)
      return false;
    state_.budget.charge(arguments.size());
    direct->push_back(tokens[end - 2]);
    direct->append_range(arguments);
    const CallSyntax call(state_.getSymbolCache(), *direct, 0);
    applyGuessedRule(state_, call, *context_);
    visitValues(call);
    return true;
  }

  /// Returns true if `call`, which has no call-site text, may be the use of a macro that holds a
  /// whole message.
  bool mayHoldMessage(const CallSyntax &call, Tokens trailing) const {
    return call.nameToken->isAtCallSite && context_->isAtStatementLevel && trailing.empty() &&
           !state_.functionName.empty() && state_.stack.wrappers.empty() &&
           call.symbol->rules.empty() && !call.symbol->hint.isAssertion &&
           isUpperCaseName(call.symbol->text);
  }

  /// Returns the index after the call of `tokens[nameIndex]`.
  size_t visitCall(Tokens tokens, size_t nameIndex) {
    const CallArguments arguments = findCallArguments(tokens, nameIndex);
    const size_t end = arguments.end;
    const Tokens trailing =
        getKindAt(tokens, end) == '(' ? sliceTokens(tokens, end, skipToken(tokens, end)) : Tokens();
    const bool hasText = hasCallSiteText(arguments.tokens) || hasCallSiteText(trailing);
    if (!hasText && needsTextToPrint(tokens[nameIndex].text, state_.getRules())) {
      visitNested(arguments.tokens, *context_);
      return end;
    }
    const CallSyntax call(state_.getSymbolCache(), tokens, nameIndex);
    const size_t start = call.tokens.data() - tokens.data();
    if (!hasText && mayHoldMessage(call, trailing) &&
        expandMessageMacro(state_, call, *context_, visitCode))
      return end;
    if ((!hasText && !mayPrintWithoutText(call, *context_)) ||
        state_.literals.isRecentlyClaimed(*call.nameToken)) {
      visitNested(call.argumentTokens, *context_);
      return end;
    }
    const bool isVariableDeclaration =
        getKindAt(tokens, start - 1) == token::word && !isUpperCaseName(tokens[start - 1].text);
    const NameHint &hint = call.symbol->hint;
    const bool isDeclarationMacro = context_->isAtFileScope && call.symbol->rules.empty() &&
                                    !hint.getWrapperLevel() && !hint.isPrinter;
    const CalleeResolution callee =
        isDeclarationMacro ? CalleeResolution()
                           : resolveCallee(state_, call, CalleeUsage::Called, *context_);
    const size_t first = state_.messages.size();
    if (callee.rule != nullptr) {
      applyRule(*callee.rule, call);
    } else if (expandMacroCall(state_, callee.definitions, call, trailing, *context_, visitCode)) {
      dropAmbiguousAttributes(callee, call, first);
      return end + trailing.size();
    } else if (applyDefinitions(state_, callee, call, *context_, visitCode)) {
      dropAmbiguousAttributes(callee, call, first);
      visitValues(call);
    } else if (callee.fallback != nullptr) {
      applyRule(*callee.fallback, call);
    } else if (!isVariableDeclaration && applyGuessedRule(state_, call, *context_)) {
      visitValues(call);
    } else {
      visitNested(call.argumentTokens, *context_);
    }
    return end;
  }

  /// Wrappers with one name in different files each have their own enable condition and argument
  /// count. Resets those of the messages from index `first` on if `callee` is ambiguous.
  void dropAmbiguousAttributes(const CalleeResolution &callee, const CallSyntax &call,
                               size_t first) {
    if (callee.isAmbiguous && call.nameToken->isAtCallSite)
      for (PendingMessage &message : state_.messages.getFrom(first)) {
        message.enable = context_->enable;
        message.text.argumentCounts = {};
      }
  }

  void applyRule(const Rule &rule, const CallSyntax &call) {
    switch (rule.kind) {
    case RuleKind::Guard:
      visitGuard(rule, call);
      return;
    case RuleKind::Group: {
      const MessageAttributes group = computeAttributes(state_, rule, call, *context_);
      ExtractionContext inner = *context_;
      inner.group = &group;
      visitNested(call.argumentTokens, inner);
      return;
    }
    case RuleKind::Ignore:
      for (const Token &current : call.argumentTokens)
        state_.literals.claim(current);
      return;
    case RuleKind::Data:
      break;
    case RuleKind::Value:
      // A translated string is only a literal, but a formatted string is stored output.
      if (rule.dialect != Dialect::Plain && !isClaimed(call))
        applyFormatRule(state_, rule, call, *context_);
      break;
    default:
      if (!applyFormatRule(state_, rule, call, *context_) && !rule.ignoresDefinition)
        applyGuessedRule(state_, call, *context_);
    }
    visitNested(call.argumentTokens, *context_);
  }

  /// Returns true if `call` has no call-site literal, or if an enclosing message has claimed it.
  bool isClaimed(const CallSyntax &call) const {
    const auto literal = std::ranges::find(call.argumentTokens, token::string, &Token::kind);
    return literal == call.argumentTokens.end() || !literal->isAtCallSite ||
           state_.literals.isRecentlyClaimed(*literal);
  }

  void visitGuard(const Rule &rule, const CallSyntax &call) {
    const MessageAttributes attributes = computeAttributes(state_, rule, call, *context_);
    ExtractionContext inner = *context_;
    inner.guard = {attributes.span.begin, attributes.callee, attributes.origin};
    inner.levels.guard = attributes.level.level;
    inner.category = attributes.category;
    inner.enable = attributes.enable;
    inner.isAtStatementLevel = true;
    Tokens code = call.argumentTokens;
    if (rule.format < call.arguments.size())
      code = {call.arguments[rule.format].begin(), code.end()};
    const size_t messageCount = state_.messages.size();
    visitCode(state_, code, inner);
    if (state_.messages.size() == messageCount)
      addOpaqueMessage(code, inner);
  }

  ExtractionState &state_;
  Tokens tokens_;
  const ExtractionContext *context_;
  std::optional<ExtractionContext> contextAfterExit_; ///< Holds after `if (condition) return;`.
  size_t index_ = 0;
};

} // namespace

void visitCode(ExtractionState &state, Tokens tokens, const ExtractionContext &context) {
  if (const RecursionGuard recursion(state.budget); !recursion.isTooDeep())
    StatementVisitor(state, tokens, context).visitStatements();
}

} // namespace tracelsp
