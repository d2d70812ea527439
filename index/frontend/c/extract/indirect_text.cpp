#include "index/frontend/c/extract/indirect_text.h"

#include "index/frontend/c/extract/pattern_builder.h"
#include "index/frontend/c/scan/lexical.h"
#include "index/frontend/key_syntax.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp {
namespace {

// These limits keep the cost of a function linear.
constexpr size_t maxAssignmentCount = 32;
constexpr size_t maxIndirectStatementTokens = 256;

bool isSentenceLiteral(const Token &current) {
  return current.kind == token::string && current.text.contains(' ') &&
         isNaturalLanguage(current.text);
}

/// Returns true if `tokens` have a `<<`, a `throw`, or a callee that is known or named to output.
bool hasOutputCall(const ExtractionState &state, Tokens tokens) {
  for (size_t index = 0; index < tokens.size(); ++index) {
    if (tokens[index].kind == token::shift || tokens[index].is("throw"))
      return true;
    if (tokens[index].kind != token::word || getKindAt(tokens, index + 1) != '(')
      continue;
    const SymbolEntry &symbol = state.getSymbol(tokens[index].text);
    const NameHint &hint = symbol.hint;
    if (symbol.findRule(RuleKind::Call) != nullptr || symbol.findRule(RuleKind::Value) != nullptr ||
        hint.getWrapperLevel() || hint.isPrinter || hint.isFormatter || hint.isReporter)
      return true;
  }
  return false;
}

} // namespace

std::optional<IndirectTextResolver::NameOperand>
IndirectTextResolver::getNameOperand(Tokens tokens, size_t index) {
  const char next = getKindAt(tokens, index + 1);
  if (tokens[index].kind != token::word ||
      (next != '\0' && next != ')' && next != ',' && next != token::shift))
    return std::nullopt;
  size_t begin = index;
  while (getKindAt(tokens, begin - 1) == token::scope &&
         getKindAt(tokens, begin - 2) == token::word)
    begin -= 2;
  const char previous = getKindAt(tokens, begin - 1);
  if (previous != '(' && previous != ',' && previous != token::shift)
    return std::nullopt;
  return NameOperand{begin, index + 1};
}

std::optional<IndirectTextResolver::TextSource>
IndirectTextResolver::findConstantText(const ExtractionState &state, std::string_view name) {
  std::optional<TextSource> source;
  for (const Definition &definition :
       state.scope->findTextDefinitions(name, state.line, isConstantName(name))) {
    const DefinitionKind kind = definition.record->kind;
    if (kind != DefinitionKind::ObjectMacro && kind != DefinitionKind::Constant)
      continue;
    const std::string_view code = definition.getString(definition.record->text);
    // Definitions that differ depend on the build or on a scope.
    if (!startsWithLiteral(code) || !code.contains(' ') || (source && source->code != code))
      return std::nullopt;
    source = {code, {definition.file.path, definition.record->line}};
  }
  return source;
}

void IndirectTextResolver::recordAssignment(const ExtractionState &state, Tokens tokens) {
  const size_t equals = findTopLevel(tokens, '=');
  if (equals >= tokens.size() || state.functionName.empty())
    return;
  const size_t name = equals - (getKindAt(tokens, equals - 1) == ']' ? 3 : 1);
  if (getKindAt(tokens, name) != token::word || getKindAt(tokens, name - 1) == '.' ||
      getKindAt(tokens, name - 1) == token::arrow)
    return;
  const std::string_view variable = tokens[name].text;
  // A variable that is assigned after it was printed is being reused.
  std::erase_if(assignments_, [&](const TextAssignment &earlier) {
    return earlier.isPrinted && earlier.variable == variable;
  });
  llvm::SmallVector<Tokens, 4> branches;
  appendBranches(tokens.subspan(equals + 1), branches);
  for (const Tokens branch : branches) {
    if (assignments_.size() == maxAssignmentCount || llvm::none_of(branch, isSentenceLiteral))
      continue;
    const std::string_view code(branch.front().text.data(),
                                std::to_address(branch.back().text.end()));
    const bool isLiteral = branch[0].kind == token::string ||
                           (branch[0].kind == token::word && startsWithLiteral(code) &&
                            state.getSymbol(branch[0].text).findRule(RuleKind::Value) != nullptr);
    if (!isLiteral)
      continue;
    const auto lineOffset =
        static_cast<uint32_t>(std::count(tokens.front().text.data(), code.data(), '\n'));
    assignments_.push_back(
        {variable, {code, {state.scope->getFile().path, state.line + lineOffset}}});
  }
}

void IndirectTextResolver::visitSubstituted(ExtractionState &state, Tokens tokens,
                                            NameOperand operand, const TextSource &source,
                                            const ExtractionContext &context, CodeVisitor visit) {
  tokenize(source.code, LexerMode::MacroBody, textTokens_);
  for (Token &current : textTokens_)
    current.isAtCallSite = true;
  substituted_.assign_range(tokens.first(operand.begin));
  substituted_.append_range(textTokens_);
  substituted_.append_range(tokens.subspan(operand.end));
  matchBrackets(substituted_);

  const size_t first = state.messages.size();
  state.budget.reset(substituted_.size());
  visit(state, substituted_, context);
  const SourceSpan statement = SourceSpan::fromTokens(tokens);
  const SourceSpan name = SourceSpan::fromTokens(sliceTokens(tokens, operand.begin, operand.end));
  for (PendingMessage &message : state.messages.getFrom(first)) {
    // A span that starts or ends in the substituted text does so at the name.
    if (!statement.contains(message.span.begin))
      message.span.begin = name.begin;
    if (!statement.contains(message.span.end) || message.span.end == message.span.begin)
      message.span.end = std::max(name.end, message.span.begin);
    if (!statement.contains(message.guard))
      message.guard = nullptr;
    if (message.usesCallSite && message.span.contains(name.begin) &&
        message.text.pattern.contains(' '))
      message.textLocation = source.location;
  }
}

void IndirectTextResolver::visitStatement(ExtractionState &state, Tokens tokens,
                                          const ExtractionContext &context, CodeVisitor visit) {
  const bool hasOwnText = llvm::any_of(tokens, isSentenceLiteral);
  llvm::SmallVector<NameOperand, 8> operands;
  if (!hasOwnText && tokens.size() <= maxIndirectStatementTokens && !state.functionName.empty())
    for (size_t index = 0; index < tokens.size(); ++index)
      if (const auto operand = getNameOperand(tokens, index))
        operands.push_back(*operand);
  const auto mayHoldText = [&](NameOperand operand) {
    const std::string_view name = tokens[operand.end - 1].text;
    return isConstantName(name) ||
           std::ranges::contains(assignments_, tokens[operand.begin].text,
                                 &TextAssignment::variable) ||
           !state.scope->findTextDefinitions(name, state.line, false).empty();
  };
  if (llvm::none_of(operands, mayHoldText) || !hasOutputCall(state, tokens)) {
    visit(state, tokens, context);
    if (hasOwnText)
      recordAssignment(state, tokens);
    return;
  }

  // A name before a string literal is a tag, unless it is a format or a stream operand.
  const auto isMessageText = [&](NameOperand operand, const TextSource &source) {
    return source.code.contains('%') || tokens[operand.begin - 1].kind == token::shift ||
           !hasString(tokens.subspan(operand.end));
  };
  for (const NameOperand operand : operands) {
    const auto source = findConstantText(state, tokens[operand.end - 1].text);
    if (source && isMessageText(operand, *source)) {
      visitSubstituted(state, tokens, operand, *source, context, visit);
      return;
    }
  }

  // Statements without a literal are not scanned, so a variable may also hold an unknown text.
  visit(state, tokens, context);
  for (TextAssignment &assignment : assignments_) {
    const auto *const operand = llvm::find_if(operands, [&](NameOperand candidate) {
      return tokens[candidate.begin].text == assignment.variable;
    });
    if (operand == operands.end() || !isMessageText(*operand, assignment.source))
      continue;
    assignment.isPrinted = true;
    const size_t first = state.messages.size();
    visitSubstituted(state, tokens, *operand, assignment.source, context, visit);
    // The assignment may not reach this statement.
    for (PendingMessage &message : state.messages.getFrom(first))
      message.text.argumentCounts = {};
    state.messages.removeIf(
        first, [](const PendingMessage &message) { return message.textLocation.line == 0; });
  }
}

} // namespace tracelsp
