#include "index/frontend/c/extract/stream_expression.h"

#include "index/frontend/c/extract/argument_levels.h"
#include "index/frontend/c/extract/macro_expander.h"
#include "index/frontend/c/extract/pattern_builder.h"
#include "index/frontend/c/extract/rule_application.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp {
namespace {

bool isAccessOperator(char kind) {
  return kind == '.' || kind == token::arrow || kind == token::scope;
}

/// Returns the start of the stream operand that ends at `shift`, after any label macro or `&`.
size_t findStreamStart(Tokens tokens, size_t shift) {
  size_t start = 0;
  char previous = '\0';
  for (size_t index = 0; index < shift; index = skipToken(tokens, index)) {
    const char kind = tokens[index].kind;
    const bool continuesOperand =
        isAccessOperator(kind) || (kind == token::word && isAccessOperator(previous)) ||
        (tokens[index].bracketSpan > 0 && previous != '&' && previous != '\0') ||
        (previous == '*' && index == start + 1);
    if (!continuesOperand)
      start = index;
    previous = kind;
  }
  return start;
}

bool isLiteral(const Token &current) {
  return current.kind == token::string || current.kind == token::character;
}

class StreamExpression {
public:
  /// `shift` is the index of the first top-level `<<` in `tokens`.
  StreamExpression(ExtractionState &state, Tokens tokens, size_t shift,
                   const ExtractionContext &context, CodeVisitor visit)
      : state_(state), tokens_(tokens), shift_(shift), context_(context), visit_(visit) {}

  /// Returns false if the expression is not output.
  bool extractMessage(bool isStatement) {
    const Tokens stream = stripParentheses(tokens_.first(shift_));
    std::optional<CallSyntax> streamName;
    for (size_t index = 0; index < stream.size(); index = skipToken(stream, index)) {
      if (stream[index].kind != token::word || getKindAt(stream, index + 1) == token::scope)
        continue;
      const CallSyntax call(state_.getSymbolCache(), stream, index);
      if (extractKnownStream(call, stream))
        return true;
      if (!streamName || (call.hasParentheses && !streamName->symbol->hint.level))
        streamName = call;
    }
    const bool hasText = llvm::any_of(tokens_.subspan(shift_), isLiteral) || hasString(stream);
    if (!streamName || !(isStatement || hasText))
      return false;
    if (!hasText && context_.guard.start == nullptr && streamName->hasParentheses &&
        !streamName->symbol->hint.getWrapperLevel())
      return false; // The operands are the arguments of a diagnostic whose text is elsewhere.
    extractGuessedStream(*streamName);
    return true;
  }

private:
  /// Returns true if a rule or a macro definition describes `call`, which is part of `stream`.
  bool extractKnownStream(const CallSyntax &call, Tokens stream) {
    const bool mayBeMacro = call.hasParentheses || isUpperCaseName(call.symbol->text);
    if (call.symbol->rules.empty() && !mayBeMacro)
      return false;
    const CalleeResolution callee = resolveCallee(state_, call, CalleeUsage::Streamed, context_);
    // The operands after a test's `EXPECT_EQ(a, b)` are plain output, whatever the macro expands
    // to.
    if (callee.rule == nullptr && !call.symbol->hint.isNonPrinting &&
        stream.data() == tokens_.data() && call.tokens.data() == stream.data() &&
        expandMacroCall(state_, callee.definitions, call, tokens_.subspan(call.tokens.size()),
                        context_, visit_))
      return true;
    const Rule *rule = callee.rule != nullptr ? callee.rule : callee.fallback;
    if (rule != nullptr)
      addMessage(*rule, call, {});
    return rule != nullptr;
  }

  void extractGuessedStream(const CallSyntax &call) {
    const NameHint &hint = call.symbol->hint;
    // A variable named `Err` or `Log` may be any stream, but `DEBUG_LOG` is a logger.
    const bool isLogger = call.hasParentheses || isUpperCaseName(call.symbol->text);
    const Level level = isLogger ? hint.getWrapperLevel().value_or(Level::Print) : Level::Print;
    const Rule rule = {
        .level = level,
        .isLevelDefault = isLogger && hint.isLogger && !hint.level,
        .origin = {level == Level::Print ? OriginKind::Stream : OriginKind::CalleeName}};
    // In `emitError("text") << value`, the argument starts the message.
    const bool startsText = isLogger && hint.level && !call.arguments.empty() &&
                            getKindAt(call.arguments.back(), 0) == token::string;
    addMessage(rule, call, startsText ? call.arguments.back() : Tokens());
  }

  void addMessage(const Rule &rule, const CallSyntax &call, Tokens leadingText) {
    // In `log << Level::Error << "text"`, the first operand prints nothing.
    const size_t secondShift = findTopLevel(tokens_, token::shift, shift_ + 1);
    const LevelConstant operandLevel = {
        secondShift < tokens_.size()
            ? findUnambiguousLevel(sliceTokens(tokens_, shift_ + 1, secondShift))
            : std::nullopt};
    const size_t first = (operandLevel.level ? secondShift : shift_) + 1;
    PendingMessage &message = state_.messages.add(computeAttributes(
        state_, rule, call, context_, operandLevel.level ? &operandLevel : nullptr));
    message.span = getSourceSpan(tokens_, *call.nameToken, context_);
    PatternBuilder builder(state_, context_, message.text);
    builder.appendTemplate(rule.prefix, call);
    builder.appendOperand(leadingText);
    const bool isSpaced =
        rule.isSpaced && llvm::none_of(tokens_.first(shift_),
                                       [](const Token &current) { return current.is("nospace"); });
    for (size_t start = first; start < tokens_.size();) {
      const size_t end = findTopLevel(tokens_, token::shift, start);
      if (isSpaced && start > first)
        message.text.pattern += ' ';
      builder.appendOperand(sliceTokens(tokens_, start, end));
      start = end + 1;
    }
    builder.appendTemplate(rule.suffix, call);
    message.usesCallSite =
        builder.usesCallSite() || llvm::any_of(tokens_.subspan(shift_), [](const Token &current) {
          return current.isAtCallSite && current.kind == token::shift;
        });
    visitOperands();
  }

  /// Visits the calls and the lambdas among the operands.
  void visitOperands() {
    ExtractionContext nested = context_;
    nested.isAtStatementLevel = false;
    for (size_t index = shift_; index < tokens_.size(); index = skipToken(tokens_, index)) {
      if (tokens_[index].bracketSpan <= 1)
        continue;
      const bool isCall = tokens_[index].kind == '(' && tokens_[index - 1].kind == token::word;
      visit_(state_, sliceTokens(tokens_, isCall ? index - 1 : index, skipToken(tokens_, index)),
             nested);
    }
  }

  ExtractionState &state_;
  Tokens tokens_;
  size_t shift_;
  const ExtractionContext &context_;
  CodeVisitor visit_;
};

} // namespace

size_t extractStreamExpression(ExtractionState &state, Tokens expression,
                               const ExtractionContext &context, bool isStatement,
                               CodeVisitor visit) {
  const size_t shift = findTopLevel(expression, token::shift);
  const size_t start = findStreamStart(expression, shift);
  if (shift == 0 || expression[start].kind == token::number || expression[start].is("operator") ||
      !StreamExpression(state, expression.subspan(start), shift - start, context, visit)
           .extractMessage(isStatement))
    return expression.size();
  return start;
}

} // namespace tracelsp
