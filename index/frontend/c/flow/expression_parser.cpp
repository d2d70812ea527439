#include "index/frontend/c/flow/conditional_tokens.h"
#include "index/frontend/c/flow/function_parser.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <array>

namespace tracelsp {
namespace {

/// Returns true for the functions of the C library and the compiler that do not return.
bool isNoReturnFunction(std::string_view name) {
  return llvm::StringSwitch<bool>(name)
      .Cases({"abort", "exit", "_exit", "_Exit", "quick_exit", "longjmp", "siglongjmp"}, true)
      .Cases({"__builtin_trap", "__builtin_unreachable"}, true)
      .Default(false);
}

/// Returns true if a logging call named `name` usually tests one of its arguments first.
bool isConditionalLoggerName(llvm::StringRef name) {
  constexpr auto fragments =
      std::to_array<llvm::StringRef>({"assert", "check", "verify", "expect", "ensure", "require",
                                      "unless", "_if", "_on", "once", "every", "limit"});
  return std::ranges::any_of(fragments, [&](auto part) { return name.contains_insensitive(part); });
}

/// Returns the index of the `:` that belongs to the `?` at `question`, or `tokens.size()`.
size_t findMatchingColon(Tokens tokens, size_t question) {
  unsigned depth = 0;
  for (size_t index = question; index < tokens.size(); index = skipToken(tokens, index)) {
    depth += tokens[index].kind == '?';
    if (tokens[index].kind == ':' && --depth == 0)
      return index;
  }
  return tokens.size();
}

/// Returns the index of the last top-level `||`, or else of the last `&&`, or else `tokens.size()`.
size_t findLoosestLogicalOperator(Tokens tokens) {
  size_t found = tokens.size();
  for (size_t index = 0; (index = findTopLevel(tokens, token::logical, index)) < tokens.size();
       ++index)
    if (found == tokens.size() || tokens[index].text == "||" || tokens[found].text == "&&")
      found = index;
  return found;
}

} // namespace

bool FunctionParser::containsStatements(Tokens tokens) {
  // Only the last block is searched, as in `WITH_NAME("x", { ... })`, which keeps this linear.
  for (unsigned depth = 0; depth < 3 && !tokens.empty(); ++depth) {
    Tokens lastBlock;
    for (size_t index = 0; index < tokens.size(); index = skipToken(tokens, index)) {
      if (tokens[index].kind == ';' || isStatementKeyword(tokens[index]))
        return true;
      if ((tokens[index].kind == '{' && (index == 0 || tokens[index - 1].kind == ',')) ||
          (index > 0 && tokens[index - 1].kind == token::firstBranch))
        lastBlock = getBracketContents(tokens, index);
    }
    tokens = lastBlock;
  }
  return false;
}

void FunctionParser::parseExpression(Tokens tokens, FlowStatement &parent) {
  const DepthGuard guard(*this);
  if (isTooDeep_)
    return;
  if (!containsMessage(tokens)) {
    parseOperands(tokens, parent);
    return;
  }
  llvm::SmallVector<Tokens> items;
  splitAtCommas(tokens, items);
  for (const Tokens item : items)
    if (!parseConditionalExpression(item, parent))
      parseOperands(item, parent);
}

bool FunctionParser::parseConditionalExpression(Tokens tokens, FlowStatement &parent) {
  const size_t question = findTopLevel(tokens, '?');
  size_t start = 0; // Of the right operand of the last assignment.
  for (size_t index = 0; (index = findTopLevel(tokens.first(question), '=', start)) < question;)
    start = index + 1;
  const bool isTernary = question < tokens.size();
  const size_t split =
      isTernary ? question : start + findLoosestLogicalOperator(tokens.subspan(start));
  if (split == tokens.size() || !containsMessage(tokens.subspan(start + (start < split ? 1 : 0))))
    return false;

  const Tokens condition = sliceTokens(tokens, start, split);
  parseOperands(tokens.first(start), parent);
  parseExpression(condition, parent);
  FlowStatement &choice = appendChild(parent, FlowStatementKind::Choice);
  choice.children.resize(2);
  const auto parseBranch = [&](Tokens operand, bool isNegated) {
    FlowStatement &branch = choice.children[isNegated ? 1 : 0];
    if (containsMessage(operand))
      branch.condition = makeBranchCondition(stripParentheses(condition), isNegated);
    parseExpression(operand, branch);
  };
  const size_t colon = isTernary ? findMatchingColon(tokens, question) : tokens.size();
  parseBranch(sliceTokens(tokens, split + 1, colon), tokens[split].text == "||");
  if (colon < tokens.size())
    parseBranch(tokens.subspan(colon + 1), true);
  return true;
}

void FunctionParser::parseOperands(Tokens tokens, FlowStatement &parent) {
  std::string_view closureName; // From `name = [`.
  for (size_t index = 0; index < tokens.size() && !isTooDeep_; index = skipToken(tokens, index)) {
    const Token &current = tokens[index];
    parseMessage(current, parent);
    if (current.kind == token::word) {
      const bool hasTemplateArguments =
          getKindAt(tokens, index + 1) == '<' && tokens[index + 1].bracketSpan != 0;
      const size_t open = hasTemplateArguments ? skipToken(tokens, index + 1) : index + 1;
      if (getKindAt(tokens, open) == '(') {
        parseCall(tokens, index, open, parent);
        index = open;
      } else if (closureNames_.contains(current.text)) {
        appendChild(parent, FlowStatementKind::Call).name = current.text;
      }
    } else if (current.kind == '(' || current.kind == '[' || current.kind == '{') {
      const Tokens contents = getBracketContents(tokens, index);
      if (current.kind == '[' && index >= 2 && tokens[index - 1].kind == '=')
        closureName = tokens[index - 2].text;
      if (!containsStatements(contents)) {
        parseExpression(contents, parent);
      } else if (current.kind != '{') { // A statement expression.
        parseStatements(contents, parent);
      } else {
        // A lambda in the arguments of a call, or one that is called at once, has no name.
        FlowStatement &closure = appendChild(parent, FlowStatementKind::Closure);
        if (skipToken(tokens, index) == tokens.size())
          closure.name = closureName;
        const llvm::SaveAndRestore outerOperand(switchOperand_, Tokens());
        parseStatements(contents, closure);
        if (!closure.name.empty())
          closureNames_.insert(closure.name);
      }
    }
  }
}

void FunctionParser::parseCall(Tokens tokens, size_t callee, size_t open, FlowStatement &parent) {
  const Token &name = tokens[callee];
  const Tokens arguments = getBracketContents(tokens, open);
  const bool hasStatements = containsStatements(arguments);
  if (hasStatements || (isUpperCaseName(name.text) && containsMessage(arguments))) {
    FlowStatement &call = appendChild(parent, FlowStatementKind::MacroCall);
    call.line = getLine(name);
    call.followsStatement = followsStatement(name);
    const llvm::SaveAndRestore outermost(outermostMacro_,
                                         outermostMacro_ != nullptr ? outermostMacro_ : &name);
    if (hasStatements)
      parseStatements(arguments, call);
    else
      parseExpression(arguments, call);
    return;
  }
  parseExpression(arguments, parent);
  const char previous = callee > 0 ? tokens[callee - 1].kind : '\0';
  const bool isFreeFunction =
      callee == 0 || (previous == token::scope && (callee == 1 || tokens[callee - 2].is("std")));
  // In an operand, the call may be conditional.
  const bool isStatement = skipToken(tokens, open) == tokens.size() &&
                           getKindAt(tokens_, getIndex(tokens.back()) + 1) == ';';
  if (isFreeFunction && isStatement && isNoReturnFunction(name.text))
    appendChild(parent, FlowStatementKind::Terminate);
  else if (!containsMessage(tokens.subspan(callee, 1)))
    appendChild(parent, FlowStatementKind::Call).name = name.text;
}

void FunctionParser::parseMessage(const Token &start, FlowStatement &parent) {
  if (!containsMessage({&start, 1}))
    return;
  FlowStatement &message = appendChild(parent, FlowStatementKind::Message);
  message.anchor = anchors_[anchorCounts_[getIndex(start)]];
  message.line = getLine(start);
  message.isConditional = start.kind == token::word && isConditionalLoggerName(start.text);
  message.followsStatement = followsStatement(start);
}

bool FunctionParser::isTerminatingMessage(Tokens statement) const {
  const Token &callee = statement[0];
  if (!containsMessage({&callee, 1}) || !anchors_[anchorCounts_[getIndex(callee)]].isFatal ||
      isConditionalLoggerName(callee.text))
    return false;
  // The highest syslog severities have the level `fatal`, but only label a message.
  return std::ranges::none_of(
      statement.first(findTopLevel(statement, token::shift)), [](const Token &current) {
        const llvm::StringRef name = current.text;
        return current.kind == token::word &&
               (name.contains_insensitive("emerg") || name.contains_insensitive("alert") ||
                name.contains_insensitive("crit"));
      });
}

} // namespace tracelsp
