#include "index/frontend/c/flow/function_parser.h"

#include "index/frontend/c/flow/condition_text.h"
#include "index/frontend/c/flow/conditional_tokens.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <array>

namespace tracelsp {
namespace {

/// The length of `u8`, the longest literal prefix that the lexer leaves out of a token.
constexpr uint32_t maxLiteralPrefixSize = 2;
/// A longer `switch` operand is not repeated in the expression of each label.
constexpr size_t maxSwitchOperandTokens = 32;
/// An `#else` after more branches than this lists only the first ones.
constexpr size_t maxNegatedDirectiveBytes = 256;

bool isLoopMacroName(llvm::StringRef name) {
  constexpr auto fragments =
      std::to_array<llvm::StringRef>({"each", "for_", "forall", "forever", "loop", "iterate"});
  return name.starts_with_insensitive("for") ||
         std::ranges::any_of(fragments, [&](auto part) { return name.contains_insensitive(part); });
}

bool isTryKeyword(const Token &word) {
  return word.is("try") || word.is("__try");
}

bool isCatchKeyword(const Token &word) {
  return word.is("catch") || word.is("__catch") || word.is("__except");
}

std::optional<bool> evaluateConstant(Tokens condition) {
  if (condition.size() != 1)
    return std::nullopt;
  return llvm::StringSwitch<std::optional<bool>>(condition[0].text)
      .Cases({"0", "false", "FALSE"}, false)
      .Cases({"1", "true", "TRUE"}, true)
      .Default(std::nullopt);
}

/// Returns the tokens after the last top-level `;`, as in `if (int n = f(); n > 0)`.
Tokens dropInitStatement(Tokens header) {
  for (size_t end = 0; (end = findTopLevel(header, ';')) < header.size();)
    header = header.subspan(end + 1);
  return header;
}

/// Returns the tokens from the start of `first` to the start of `rest`.
Tokens getConsumedTokens(Tokens first, Tokens rest) {
  return first.first(first.size() - rest.size());
}

} // namespace

Tokens FunctionParser::TokenCursor::takeTokens(size_t count) {
  const Tokens taken = rest.first(std::min(count, rest.size()));
  rest = rest.subspan(taken.size());
  return taken;
}

Tokens FunctionParser::TokenCursor::takeBrackets(char kind) {
  return getKind() == kind ? getBracketContents(takeTokens(skipToken(rest, 0)), 0) : Tokens();
}

FunctionParser::FunctionParser(const FunctionSource &source)
    : source_(source), tokens_(tokenizeWithConditionals(source.text)) {
  const std::string_view text = source.text;
  for (size_t offset = text.find('\n'); offset != text.npos; offset = text.find('\n', offset + 1))
    newlines_.push_back(offset);

  auto anchor = source.anchors.begin();
  anchorCounts_.reserve(tokens_.size() + 1);
  for (const Token &current : tokens_) {
    anchorCounts_.push_back(anchors_.size());
    const uint32_t offset = getOffset(current);
    const uint32_t prefixSize = current.kind == token::string ? maxLiteralPrefixSize : 0;
    while (anchor != source.anchors.end() && anchor->offset + prefixSize < offset)
      ++anchor;
    if (anchor != source.anchors.end() && anchor->offset < offset + current.text.size())
      anchors_.push_back(*anchor++);
  }
  anchorCounts_.push_back(anchors_.size());
}

std::optional<FlowStatement> FunctionParser::parseBody() {
  // The body is the last block, or the last `try`: earlier braces are member initializers.
  std::optional<size_t> start;
  for (size_t index = 0; index < tokens_.size(); index = skipToken(tokens_, index)) {
    const bool isTry = isTryKeyword(tokens_[index]) && getKindAt(tokens_, index + 1) == '{';
    if (isTry || tokens_[index].kind == '{')
      start = index;
    if (isTry)
      break;
  }
  if (!start)
    return std::nullopt;
  FlowStatement body;
  TokenCursor cursor = {Tokens(tokens_).subspan(*start)};
  parseStatement(cursor, body);
  return isTooDeep_ ? std::nullopt : std::optional(std::move(body));
}

FlowStatement &FunctionParser::appendChild(FlowStatement &parent, FlowStatementKind kind) {
  FlowStatement &child = parent.children.emplace_back();
  child.kind = kind;
  return child;
}

bool FunctionParser::isStatementKeyword(const Token &word) {
  return word.kind == token::word &&
         llvm::StringSwitch<bool>(word.text)
             .Cases({"if", "else", "for", "while", "do", "switch"}, true)
             .Cases({"case", "break", "continue", "goto"}, true)
             .Cases({"return", "co_return"}, true)
             .Default(false);
}

uint32_t FunctionParser::getLine(const Token &current) const {
  return source_.firstLine +
         (std::ranges::lower_bound(newlines_, getOffset(current)) - newlines_.begin());
}

bool FunctionParser::containsMessage(Tokens tokens) const {
  return !tokens.empty() &&
         anchorCounts_[getIndex(tokens.front())] != anchorCounts_[getIndex(tokens.back()) + 1];
}

bool FunctionParser::followsStatement(const Token &current) const {
  return lastStatementEnd_ != nullptr &&
         (getLine(*lastStatementEnd_) == getLine(current) ||
          (outermostMacro_ != nullptr && outermostMacro_ < lastStatementEnd_));
}

EnclosingCondition FunctionParser::makeCondition(ConditionKind kind, Tokens tokens) const {
  return {.kind = kind,
          .text = spellTokens(tokens),
          .line = getLine(tokens.front()),
          .endLine = getLine(tokens.back())};
}

std::optional<EnclosingCondition> FunctionParser::makeBranchCondition(Tokens condition,
                                                                      bool isNegated) const {
  if (condition.empty())
    return std::nullopt;
  EnclosingCondition result = makeCondition(ConditionKind::Branch, condition);
  const Tokens test = dropInitStatement(condition);
  if (isNegated)
    result.text = spellNegation(test);
  if (isPureExpression(condition))
    result.expression = result.text;
  return result;
}

void FunctionParser::parseStatements(Tokens tokens, FlowStatement &parent) {
  for (TokenCursor cursor = {tokens}; !cursor.rest.empty() && !isTooDeep_;)
    parseStatement(cursor, parent);
}

void FunctionParser::parseStatement(TokenCursor &cursor, FlowStatement &parent) {
  const DepthGuard guard(*this);
  while (parseLabel(cursor, parent)) {
  }
  if (cursor.rest.empty() || isTooDeep_)
    return;
  const Token &first = cursor.rest[0];
  if (first.kind == '{')
    parseStatements(cursor.takeBrackets('{'), parent);
  else if (first.kind == token::firstBranch)
    parseConditionalGroup(cursor, parent);
  else if (first.is("if"))
    parseIf(cursor, parent);
  else if (first.is("for") || first.is("while"))
    parseLoop(cursor, parent);
  else if (first.is("do"))
    parseDoLoop(cursor, parent);
  else if (first.is("switch"))
    parseSwitch(cursor, parent);
  else if (isTryKeyword(first))
    parseTry(cursor, parent);
  else if (!parseBlockMacro(cursor, parent))
    parseSimpleStatement(cursor, parent);
}

bool FunctionParser::parseLabel(TokenCursor &cursor, FlowStatement &parent) {
  if (cursor.getKind() == '[' && cursor.getKind(1) == '[') { // An attribute.
    cursor.takeBrackets('[');
    return true;
  }
  const bool isDefault = cursor.isAtWord("default") && cursor.getKind(1) == ':';
  if (isDefault || cursor.isAtWord("case")) {
    const Tokens label = cursor.takeTokens(findTopLevel(cursor.rest, ':') + 1);
    EnclosingCondition condition = makeCondition(ConditionKind::Case, label);
    if (label.size() > 2 && isPureExpression(switchOperand_) &&
        findTopLevel(label, token::ellipsis) == label.size())
      condition.expression =
          spellOperand(switchOperand_) + " == " + spellOperand(label.subspan(1, label.size() - 2));
    appendChild(parent, isDefault ? FlowStatementKind::Default : FlowStatementKind::Case)
        .condition = std::move(condition);
    return true;
  }
  if (cursor.getKind() != token::word || cursor.getKind(1) != ':')
    return false;
  appendChild(parent, FlowStatementKind::Label).name = cursor.takeTokens(2)[0].text;
  return true;
}

void FunctionParser::parseIf(TokenCursor &cursor, FlowStatement &parent) {
  const Token &keyword = cursor.takeTokens(1)[0];
  if (cursor.isAtWord("constexpr"))
    cursor.takeTokens(1);
  const Tokens header = cursor.rest;
  // `if consteval` and `if MACRO(x)` have no parentheses of their own.
  if (cursor.getKind() == token::word)
    cursor.takeTokens(1);
  const bool isBare = cursor.rest.size() != header.size();
  const Tokens contents = cursor.takeBrackets('(');
  const Tokens condition = isBare ? getConsumedTokens(header, cursor.rest) : contents;
  const uint32_t endLine = getLine((&keyword)[header.size() - cursor.rest.size()]);
  parseExpression(condition, parent);

  FlowStatement &choice = appendChild(parent, FlowStatementKind::Choice);
  choice.children.resize(2);
  for (const bool isElse : {false, true}) {
    if (isElse && !cursor.isAtWord("else"))
      return;
    cursor.takeTokens(isElse ? 1 : 0);
    FlowStatement &branch = choice.children[isElse ? 1 : 0];
    const Tokens start = cursor.rest;
    parseStatement(cursor, branch);
    if (containsMessage(getConsumedTokens(start, cursor.rest)))
      branch.condition = makeBranchCondition(condition, isElse);
    if (branch.condition)
      branch.condition->endLine = endLine;
  }
}

void FunctionParser::parseLoop(TokenCursor &cursor, FlowStatement &parent) {
  const Tokens start = cursor.rest;
  const bool isFor = cursor.takeTokens(1)[0].is("for");
  Tokens header = cursor.takeBrackets('(');
  const Tokens spelling = getConsumedTokens(start, cursor.rest);
  Tokens test = header;
  if (const size_t initEnd = findTopLevel(header, ';'); isFor && initEnd < header.size()) {
    parseExpression(header.first(initEnd), parent);
    header = header.subspan(initEnd + 1);
    test = header.first(findTopLevel(header, ';'));
  }
  FlowStatement &loop = appendChild(parent, FlowStatementKind::Loop);
  loop.loop.testCanFail = !test.empty() && evaluateConstant(test) != true;
  loop.children.resize(2);
  parseExpression(header, loop.children[0]);
  parseStatement(cursor, loop.children[1]);
  if (containsMessage(getConsumedTokens(start, cursor.rest)))
    loop.children[1].condition = makeCondition(ConditionKind::Loop, spelling);
}

void FunctionParser::parseDoLoop(TokenCursor &cursor, FlowStatement &parent) {
  const uint32_t line = getLine(cursor.takeTokens(1)[0]);
  FlowStatement &loop = appendChild(parent, FlowStatementKind::Loop);
  loop.loop.testsFirst = false;
  loop.children.resize(2);
  parseStatement(cursor, loop.children[1]);
  if (!cursor.isAtWord("while"))
    return;
  const Tokens start = cursor.rest;
  cursor.takeTokens(1);
  const Tokens test = cursor.takeBrackets('(');
  parseExpression(test, loop.children[0]);
  loop.loop.testCanPass = evaluateConstant(test) != false;
  loop.loop.testCanFail = evaluateConstant(test) != true;
  if (loop.loop.testCanPass)
    loop.children[1].condition = {.kind = ConditionKind::Loop,
                                  .text = "do ... " +
                                          spellTokens(getConsumedTokens(start, cursor.rest)),
                                  .line = line,
                                  .endLine = line};
  cursor.takeTokens(cursor.getKind() == ';' ? 1 : 0);
}

void FunctionParser::parseSwitch(TokenCursor &cursor, FlowStatement &parent) {
  const Tokens start = cursor.rest;
  cursor.takeTokens(1);
  const Tokens operand = cursor.takeBrackets('(');
  parseExpression(operand, parent);
  FlowStatement &statement = appendChild(parent, FlowStatementKind::Switch);
  statement.condition = makeCondition(ConditionKind::Case, getConsumedTokens(start, cursor.rest));
  const llvm::SaveAndRestore outerOperand(
      switchOperand_, operand.size() <= maxSwitchOperandTokens ? operand : Tokens());
  parseStatement(cursor, statement);
}

void FunctionParser::parseTry(TokenCursor &cursor, FlowStatement &parent) {
  cursor.takeTokens(1);
  FlowStatement &statement = appendChild(parent, FlowStatementKind::Try);
  parseStatement(cursor, appendChild(statement, FlowStatementKind::Sequence));
  while (!cursor.rest.empty() && isCatchKeyword(cursor.rest[0])) {
    const Tokens start = cursor.rest;
    cursor.takeTokens(1);
    cursor.takeBrackets('(');
    FlowStatement &handler = appendChild(statement, FlowStatementKind::Sequence);
    handler.condition = makeCondition(ConditionKind::Catch, getConsumedTokens(start, cursor.rest));
    parseStatement(cursor, handler);
  }
}

void FunctionParser::parseConditionalGroup(TokenCursor &cursor, FlowStatement &parent) {
  FlowStatement &choice = appendChild(parent, FlowStatementKind::Choice);
  std::string negations; // Of the earlier branches.
  bool hasElse = false;
  do {
    const Tokens directive = cursor.takeTokens(1);
    const std::string_view text = directive[0].text;
    const auto [keyword, operands] = splitDirective(text);
    FlowStatement &branch = appendChild(choice, FlowStatementKind::Sequence);
    branch.condition = makeCondition(ConditionKind::Preprocessor, directive);
    hasElse = keyword == "else";
    branch.condition->text =
        hasElse ? "#if " + negations : '#' + std::string(keyword) + ' ' + spellTokens(operands);
    if (!hasElse && negations.size() < maxNegatedDirectiveBytes)
      negations += (negations.empty() ? "" : " && ") + spellDirectiveCondition(text, true);
    parseStatements(cursor.takeBrackets('{'), branch);
  } while (cursor.getKind() == token::laterBranch);
  if (!hasElse)
    appendChild(choice, FlowStatementKind::Sequence);
}

bool FunctionParser::parseBlockMacro(TokenCursor &cursor, FlowStatement &parent) {
  const Token &name = cursor.rest[0];
  if (name.kind != token::word || name.is("throw") ||
      (isStatementKeyword(name) && !name.is("else")))
    return false;
  // An `else` here belongs to an `if` in a macro, so it is an optional block too.
  const bool hasArguments = cursor.getKind(1) == '(' && !name.is("else");
  const size_t headerSize = hasArguments ? skipToken(cursor.rest, 1) : 1;
  const char next = cursor.getKind(headerSize);
  const bool isLoop = isLoopMacroName(name.text);
  const bool controlsStatement = name.is("else") ||
                                 (next == '{' && (hasArguments || isUpperCaseName(name.text))) ||
                                 (next == token::word && hasArguments && isLoop);
  if (!controlsStatement)
    return false;

  const Tokens header = cursor.takeTokens(headerSize);
  parseExpression(header, parent);
  FlowStatement &statement =
      appendChild(parent, isLoop ? FlowStatementKind::Loop : FlowStatementKind::Choice);
  statement.children.resize(2);
  FlowStatement &body = statement.children[1];
  body.condition = makeCondition(isLoop ? ConditionKind::Loop : ConditionKind::BlockMacro, header);
  parseStatement(cursor, body);
  return true;
}

void FunctionParser::parseSimpleStatement(TokenCursor &cursor, FlowStatement &parent) {
  // A macro call may lack its `;`, so a keyword also ends the statement.
  const Tokens rest = cursor.rest;
  size_t end = 0;
  while (end < rest.size() && rest[end].kind != ';' &&
         (end == 0 || (!isStatementKeyword(rest[end]) && rest[end].kind != token::firstBranch &&
                       (rest[end].kind != '{' || rest[end - 1].kind != ','))))
    end = skipToken(rest, end);
  const Tokens tokens = cursor.takeTokens(end);
  const Tokens semicolon = cursor.takeTokens(cursor.getKind() == ';' ? 1 : 0);
  if (tokens.empty())
    return;

  using enum FlowStatementKind;
  const auto jump = llvm::StringSwitch<std::optional<FlowStatementKind>>(tokens[0].text)
                        .Cases({"return", "co_return"}, Return)
                        .Case("throw", Throw)
                        .Case("break", Break)
                        .Case("continue", Continue)
                        .Case("goto", Goto)
                        .Default(std::nullopt);
  parseExpression(tokens.subspan(jump && !containsMessage(tokens.first(1)) ? 1 : 0), parent);
  if (jump == Goto && getKindAt(tokens, 1) == token::word)
    appendChild(parent, Goto).name = tokens[1].text;
  else if (jump && jump != Goto) // The targets of a computed `goto` are unknown.
    appendChild(parent, *jump);
  else if (isTerminatingMessage(tokens))
    appendChild(parent, Terminate);
  if (!semicolon.empty())
    lastStatementEnd_ = semicolon.data();
}

} // namespace tracelsp
