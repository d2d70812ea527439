#include "index/frontend/generic/flow/statement_parser.h"

#include "index/frontend/generic/flow/clause_syntax.h"
#include "index/frontend/generic/flow/condition_text.h"
#include "index/frontend/generic/scan/lexer.h"
#include "index/frontend/generic/scan/operand_syntax.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace tracelsp::generic {
namespace {

using Kind = FlowStatementKind;

FlowStatement &addChild(FlowStatement &parent, Kind kind) {
  return parent.children.emplace_back(FlowStatement{.kind = kind});
}

/// Each `parse` function appends to `parent`. Those that return an index read only the construct
/// that starts their range, and return the index after it.
class StatementParser {
public:
  StatementParser(const FunctionSource &source, const LanguageSyntax &syntax)
      : source_(source), syntax_(syntax), flow_(syntax.flow), clauses_(tokens_, flow_),
        operands_(tokens_, syntax) {
    tokenize(source.text, syntax.lexical, tokens_);
  }

  std::optional<FlowStatement> parseFunction() {
    FlowStatement body;
    const TokenRange all = {0, tokens_.size()};
    uint32_t last = 0;
    while (tokens_.getNext(last) < all.end)
      last = tokens_.getNext(last);
    if (flow_.hasIndentedBlocks)
      parseBlock(clauses_.readClause(all).body, body);
    else if (tokens_.getKind(last) == '{')
      parseBlock(tokens_.getContents(last), body);
    else
      parseExpression({std::min(tokens_.find(all, token::arrow) + 1, all.end), all.end}, body);
    return isTooDeep_ ? std::nullopt : std::optional(std::move(body));
  }

private:
  uint32_t getLine(uint32_t index) const { return source_.firstLine + tokens_[index].line - 1; }
  bool isRust() const { return syntax_.expressions.hasMacros; }

  /// Returns the anchors in `range`.
  std::span<const MessageAnchor> getAnchors(TokenRange range) const {
    if (range.empty())
      return {};
    const auto findFirst = [&](uint32_t offset) {
      return std::ranges::lower_bound(source_.anchors, offset, {}, &MessageAnchor::offset);
    };
    return {findFirst(tokens_[range.begin].begin), findFirst(tokens_[range.end - 1].end)};
  }

  std::optional<EnclosingCondition> makeCondition(ConditionKind kind, TokenRange range,
                                                  bool isNegated = false) const {
    if (range.empty())
      return std::nullopt;
    return EnclosingCondition{.kind = kind,
                              .text = isNegated ? spellNegatedCondition(tokens_, syntax_, range)
                                                : spellTokenRange(tokens_, range),
                              .line = getLine(range.begin),
                              .endLine = getLine(range.end - 1)};
  }

  /// Returns true if the nesting limit allows `depth_`, which the caller has incremented.
  bool checkDepth() {
    // One level of recursion adds at most two levels to the tree.
    isTooDeep_ |= 2 * depth_ >= maxStatementDepth;
    return !isTooDeep_;
  }

  void parseBlock(TokenRange range, FlowStatement &parent) {
    while (!range.empty())
      range.begin = std::max(range.begin + 1, parseStatement(range, parent));
  }

  uint32_t parseBody(const Clause &clause, FlowStatement &parent) {
    if (clause.isBare)
      return clause.body.empty() ? clause.next : parseStatement(clause.body, parent);
    parseBlock(clause.body, parent);
    return clause.next;
  }

  uint32_t parseStatement(TokenRange range, FlowStatement &parent) {
    const llvm::SaveAndRestore depth(depth_, depth_ + 1);
    const llvm::SaveAndRestore start(statementStart_, range.begin);
    const uint32_t first = range.begin;
    if (!checkDepth())
      return range.end;
    if (tokens_.getKind(first) == '{' && !flow_.hasIndentedBlocks) {
      parseBlock(tokens_.getContents(first), parent);
      return tokens_.getNext(first);
    }
    if (const uint32_t next = parseControl(range, parent); next != first)
      return next;
    if (tokens_.getKind(first + 1) == ':' && operands_.isName(first) && !flow_.hasIndentedBlocks) {
      // The label of a loop is no target of a `goto`.
      if (flow_.hasGoto && !tokens_.isWord(first + 2, "for") &&
          !tokens_.isWord(first + 2, "switch"))
        addChild(parent, Kind::Label).name = tokens_.getText(first);
      return first + 2;
    }
    const uint32_t end = clauses_.findStatementEnd(range);
    parseExpression({first, end}, parent);
    return end < range.end && tokens_.getKind(end) == ';' ? end + 1 : end;
  }

  /// Returns `range.begin` if no keyword of control flow starts `range`.
  uint32_t parseControl(TokenRange range, FlowStatement &parent) {
    const uint32_t keyword = range.begin;
    if (tokens_.getKind(keyword) != token::word || operands_.isMemberAccess(keyword - 1))
      return keyword;
    const std::string_view word = tokens_.getText(keyword);
    if (word == "if")
      return parseIf(range, parent);
    if (word == "for" || word == "while" || (word == "loop" && isRust()) ||
        (word == "do" && flow_.hasParenthesizedConditions))
      return parseLoop(range, parent);
    if (word == "try" && !syntax_.expressions.throwKeyword.empty())
      return parseTry(range, parent);
    if (word == flow_.switchKeyword || (word == "select" && flow_.hasGoto))
      return flow_.switchKeyword == "match" ? parseMatch(range, parent)
                                            : parseSwitch(range, parent);
    if (flow_.hasIndentedBlocks && word == "async")
      return keyword + 1;
    if (flow_.hasIndentedBlocks
            ? word == "with" || word == "else" || word == "def" || word == "class"
            : word == "synchronized" && syntax_.isKeyword(word)) {
      const Clause clause = clauses_.readClause(range);
      const bool isDefinition = word == "def" || word == "class";
      parseExpression(isDefinition ? TokenRange() : clause.header, parent);
      return parseBody(clause, isDefinition ? addChild(parent, Kind::Closure) : parent);
    }
    return parseJump(range, word, parent);
  }

  uint32_t parseJump(TokenRange range, std::string_view word, FlowStatement &parent) {
    const Kind kind = word == "return"                           ? Kind::Return
                      : word == "break"                          ? Kind::Break
                      : word == "continue"                       ? Kind::Continue
                      : word == "goto" && flow_.hasGoto          ? Kind::Goto
                      : word == syntax_.expressions.throwKeyword ? Kind::Throw
                                                                 : Kind::Sequence;
    if (kind == Kind::Sequence)
      return range.begin;
    const uint32_t end = clauses_.findStatementEnd(range);
    parseExpression({range.begin + 1, end}, parent);
    addChild(parent, kind).name = kind == Kind::Goto ? tokens_.getText(range.begin + 1) : "";
    return end < range.end && tokens_.getKind(end) == ';' ? end + 1 : end;
  }

  /// Returns true if the clause `word` at `index` continues the statement at `keyword`.
  bool continuesStatement(uint32_t keyword, uint32_t index, uint32_t end,
                          std::string_view word) const {
    return index < end && tokens_.isWord(index, word) &&
           (!flow_.hasIndentedBlocks || tokens_[index].indent == tokens_[keyword].indent);
  }

  uint32_t parseIf(TokenRange range, FlowStatement &parent) {
    const llvm::SaveAndRestore depth(depth_, depth_ + 1);
    if (!checkDepth())
      return range.end;
    const Clause clause = clauses_.readClause(range);
    TokenRange test = clause.header;
    // Go's `if statement; condition`.
    if (const uint32_t separator = tokens_.find(test, ';'); separator != test.end)
      test.begin = separator + 1;
    parseExpression(clause.header, parent);
    FlowStatement &choice = addChild(parent, Kind::Choice);
    choice.children.resize(2);
    choice.children[0].condition = makeCondition(ConditionKind::Branch, test);
    const uint32_t next = parseBody(clause, choice.children[0]);
    const bool isElif = continuesStatement(range.begin, next, range.end, "elif");
    if (!isElif && !continuesStatement(range.begin, next, range.end, "else"))
      return next;
    FlowStatement &otherwise = choice.children[1];
    otherwise.condition = makeCondition(ConditionKind::Branch, test, true);
    if (isElif ||
        (!flow_.hasIndentedBlocks && next + 1 < range.end && tokens_.isWord(next + 1, "if")))
      return parseIf({isElif ? next : next + 1, range.end}, otherwise);
    return parseBody(clauses_.readClause({next, range.end}), otherwise);
  }

  uint32_t parseLoop(TokenRange range, FlowStatement &parent) {
    Clause clause = clauses_.readClause(range);
    FlowStatement &loop = addChild(parent, Kind::Loop);
    loop.children.resize(2);
    uint32_t next = parseBody(clause, loop.children[1]);
    loop.loop.testsFirst = !tokens_.isWord(range.begin, "do");
    if (!loop.loop.testsFirst && continuesStatement(range.begin, next, range.end, "while")) {
      clause = clauses_.readClause({next, range.end});
      next = clause.source.end;
    }
    parseExpression(clause.header, loop.children[0]);
    const std::string test = spellTokenRange(tokens_, clause.header);
    loop.loop.testCanFail = !test.empty() && test != "true" && test != "True" && test != ";;";
    if (loop.loop.testCanFail)
      loop.children[1].condition = makeCondition(ConditionKind::Loop, clause.source);
    if (auto &condition = loop.children[1].condition; condition && !loop.loop.testsFirst) {
      condition->text.insert(0, "do ... ");
      condition->line = getLine(range.begin);
    }
    return next;
  }

  uint32_t parseTry(TokenRange range, FlowStatement &parent) {
    const Clause block = clauses_.readClause(range);
    FlowStatement statement = {.kind = Kind::Try};
    parseExpression(block.header, addChild(statement, Kind::Sequence));
    uint32_t next = parseBody(block, statement.children.front());
    const auto continuesWith = [&](std::string_view word) {
      return continuesStatement(range.begin, next, range.end, word);
    };
    while (continuesWith("catch") || continuesWith("except")) {
      const Clause handler = clauses_.readClause({next, range.end});
      FlowStatement &child = addChild(statement, Kind::Sequence);
      child.condition = makeCondition(ConditionKind::Catch, handler.source);
      next = parseBody(handler, child);
    }
    if (flow_.hasIndentedBlocks && continuesWith("else"))
      next = parseBody(clauses_.readClause({next, range.end}), statement.children.front());
    if (!continuesWith("finally")) {
      parent.children.push_back(std::move(statement));
      return next;
    }
    // A closure lets every jump out of the block reach the `finally`.
    addChild(parent, Kind::Closure).children.push_back(std::move(statement));
    return parseBody(clauses_.readClause({next, range.end}), parent);
  }

  uint32_t parseSwitch(TokenRange range, FlowStatement &parent) {
    const Clause clause = clauses_.readClause(range);
    if (clause.isBare)
      return range.begin;
    parseExpression(clause.header, parent);
    FlowStatement &statement = addChild(parent, Kind::Switch);
    statement.condition = makeCondition(ConditionKind::Case, clause.source);
    bool fallsThrough = true;
    for (TokenRange rest = clause.body; !rest.empty();) {
      const bool isDefault = tokens_.isWord(rest.begin, "default");
      if (!isDefault && !tokens_.isWord(rest.begin, "case")) {
        fallsThrough |= tokens_.isWord(rest.begin, "fallthrough");
        rest.begin = std::max(rest.begin + 1, parseStatement(rest, statement));
        continue;
      }
      if (!fallsThrough)
        addChild(statement, Kind::Break);
      uint32_t end = rest.begin;
      while (end + 1 < rest.end && tokens_.getKind(end) != ':' &&
             tokens_.getKind(end) != token::thinArrow)
        end = std::min(tokens_.getNext(end), rest.end - 1);
      fallsThrough = flow_.casesFallThrough && tokens_.getKind(end) == ':';
      addChild(statement, isDefault ? Kind::Default : Kind::Case).condition =
          makeCondition(ConditionKind::Case, {rest.begin, end + 1});
      rest.begin = end + 1;
    }
    return clause.next;
  }

  /// A `match` is a choice, because a `break` in it leaves a loop.
  uint32_t parseMatch(TokenRange range, FlowStatement &parent) {
    const Clause clause = clauses_.readClause(range);
    if (clause.isBare || (flow_.hasIndentedBlocks && !tokens_.isWord(clause.body.begin, "case")))
      return range.begin;
    parseExpression(clause.header, parent);
    FlowStatement &choice = addChild(parent, Kind::Choice);
    for (TokenRange rest = clause.body; !rest.empty();) {
      const Clause arm = flow_.hasIndentedBlocks ? clauses_.readClause(rest) : readMatchArm(rest);
      FlowStatement &branch = addChild(choice, Kind::Sequence);
      branch.condition =
          makeCondition(ConditionKind::Case, {rest.begin, std::min(arm.source.end + 1, rest.end)});
      if (branch.condition)
        branch.condition->text.insert(0, spellTokenRange(tokens_, clause.source) + ' ');
      parseBlock(arm.body, branch);
      rest.begin = std::max(rest.begin + 1, arm.next);
    }
    if (flow_.hasIndentedBlocks || choice.children.empty())
      addChild(choice, Kind::Sequence);
    return clause.next;
  }

  Clause readMatchArm(TokenRange range) const {
    const uint32_t arrow = tokens_.find(range, token::arrow);
    const uint32_t begin = std::min(arrow + 1, range.end);
    uint32_t end = begin;
    while (end < range.end && tokens_.getKind(end) != ',' &&
           (end == begin || tokens_.getKind(end - 1) != '}' ||
            (tokens_.getPrevious(end) != begin &&
             (!tokens_[end].startsLine || tokens_.getKind(end) == '.'))))
      end = tokens_.getNext(end);
    return {.source = {range.begin, arrow},
            .body = {begin, end},
            .next = end + (tokens_.getKind(end) == ',' ? 1 : 0)};
  }

  /// Parses `test ? a : b`, `test && a` or `test || a`, if a message depends on the test.
  bool tryParseConditional(TokenRange range, FlowStatement &parent) {
    const uint32_t question =
        syntax_.expressions.hasConditionalOperator ? tokens_.find(range, '?') : range.end;
    const uint32_t colon = tokens_.find({question, range.end}, ':');
    uint32_t split = colon != range.end ? question : tokens_.find(range, token::logicalOr);
    split = split != range.end ? split : tokens_.find(range, token::logicalAnd);
    if (split == range.end || split == range.begin || isRust() ||
        getAnchors({split, range.end}).empty())
      return false;
    TokenRange test = {range.begin, split};
    for (const char separator : {'=', token::arrow, ';'})
      if (const uint32_t index = tokens_.find(test, separator); index != test.end)
        test.begin = index + 1;
    parseExpression({range.begin, split}, parent);
    FlowStatement &choice = addChild(parent, Kind::Choice);
    choice.children.resize(2);
    choice.children[0].condition =
        makeCondition(ConditionKind::Branch, test, tokens_.getKind(split) == token::logicalOr);
    parseExpression({split + 1, colon}, choice.children[0]);
    if (colon != range.end) {
      choice.children[1].condition = makeCondition(ConditionKind::Branch, test, true);
      parseExpression({colon + 1, range.end}, choice.children[1]);
    }
    return true;
  }

  void parseExpression(TokenRange range, FlowStatement &parent) {
    const llvm::SaveAndRestore depth(depth_, depth_ + 1);
    while (!range.empty() && checkDepth()) {
      const TokenRange item = {range.begin, tokens_.find(range, ',')};
      if (!tryParseConditional(item, parent))
        parseOperands(item, parent);
      range.begin = item.end + 1;
    }
  }

  void parseOperands(TokenRange range, FlowStatement &parent) {
    // A message is printed after its arguments are evaluated.
    llvm::SmallVector<uint32_t, 2> messageTokens;
    bool terminates = false;
    for (uint32_t index = range.begin; index < range.end;) {
      if (isRust() || tokens_.isWord(index, "switch"))
        if (const uint32_t next = parseControl({index, range.end}, parent); next != index) {
          index = next;
          continue;
        }
      const char kind = tokens_.getKind(index);
      if (!getAnchors({index, index + 1}).empty())
        messageTokens.push_back(index);
      if (kind == '{' && !flow_.hasIndentedBlocks &&
          tokens_.getKind(tokens_.getParent(index)) != token::templateOpen)
        parseBlock(tokens_.getContents(index),
                   isBlockExpression(index) ? parent : addChild(parent, Kind::Closure));
      else if (token::isOpener(kind))
        parseExpression(tokens_.getContents(index), parent);
      else if (kind == '?' && isRust())
        addChild(parent, Kind::Choice).children = {{.kind = Kind::Return}, {}};
      if (const uint32_t callee = operands_.findCallee(index); callee != noToken) {
        addChild(parent, Kind::Call).name = tokens_.getText(callee);
        terminates |= llvm::is_contained(flow_.terminators, operands_.getCalleeName(callee)) &&
                      operands_.findOperandStart(callee) == statementStart_;
      }
      index = tokens_.getNext(index);
    }
    for (const uint32_t index : messageTokens)
      terminates |= addMessage(index, parent);
    if (terminates)
      addChild(parent, Kind::Terminate);
  }

  bool isBlockExpression(uint32_t open) const {
    const char previous = tokens_.getKind(open - 1);
    return isRust() && previous != '|' && previous != token::logicalOr && previous != ')' &&
           (previous != token::word || tokens_.isWord(open - 1, "unsafe"));
  }

  /// Returns true if the program ends with the message.
  bool addMessage(uint32_t index, FlowStatement &parent) {
    FlowStatement &message = addChild(parent, Kind::Message);
    message.anchor = getAnchors({index, index + 1}).front();
    message.line = getLine(index);
    message.followsStatement = !tokens_[statementStart_].startsLine;
    // `expect` and `assert!` print only when they fail.
    message.isConditional = message.anchor.isFatal && !flow_.exitsAfterFatalMessage;
    return message.anchor.isFatal && flow_.exitsAfterFatalMessage && index == statementStart_;
  }

  const FunctionSource &source_;
  const LanguageSyntax &syntax_;
  const FlowSyntax &flow_;
  TokenList tokens_;
  ClauseSyntax clauses_;
  OperandSyntax operands_;
  uint32_t statementStart_ = 0;
  unsigned depth_ = 0;
  bool isTooDeep_ = false;
};

} // namespace

std::optional<FlowStatement> parseFunctionBody(const FunctionSource &source,
                                               const LanguageSyntax &syntax) {
  return StatementParser(source, syntax).parseFunction();
}

} // namespace tracelsp::generic
