// Parses one C or C++ function into a statement tree, without expanding macros. Statements are
// parsed in function_parser.cpp, and expressions in expression_parser.cpp.
#pragma once

#include "index/frontend/c/scan/lexer.h"
#include "index/frontend/statement_tree.h"

#include <llvm/ADT/StringSet.h>

namespace tracelsp {

class FunctionParser {
public:
  /// `source` must outlive the parser.
  explicit FunctionParser(const FunctionSource &source);

  /// Accepts any text. Returns nothing if it has no body or exceeds `maxStatementDepth`.
  std::optional<FlowStatement> parseBody();

private:
  /// The unparsed rest of a token range.
  struct TokenCursor {
    Tokens rest;

    char getKind(size_t index = 0) const { return getKindAt(rest, index); }
    bool isAtWord(std::string_view word) const { return !rest.empty() && rest[0].is(word); }
    Tokens takeTokens(size_t count);
    /// Returns the contents of the bracket `kind`; nothing is consumed if another token is next.
    Tokens takeBrackets(char kind);
  };

  /// Counts one level of recursion while it lives.
  class DepthGuard {
  public:
    explicit DepthGuard(FunctionParser &parser) : parser_(parser) {
      parser_.isTooDeep_ |= ++parser_.depth_ > maxStatementDepth;
    }
    DepthGuard(const DepthGuard &) = delete;
    ~DepthGuard() { --parser_.depth_; }

  private:
    FunctionParser &parser_;
  };

  // Each `parse` method appends to the children of `parent`.

  void parseStatements(Tokens tokens, FlowStatement &parent);
  /// Consumes at least one token unless there is none or the nesting is too deep.
  void parseStatement(TokenCursor &cursor, FlowStatement &parent);
  /// Returns false and consumes nothing if `cursor` is not at a label.
  bool parseLabel(TokenCursor &cursor, FlowStatement &parent);
  void parseIf(TokenCursor &cursor, FlowStatement &parent);
  void parseLoop(TokenCursor &cursor, FlowStatement &parent);
  void parseDoLoop(TokenCursor &cursor, FlowStatement &parent);
  void parseSwitch(TokenCursor &cursor, FlowStatement &parent);
  void parseTry(TokenCursor &cursor, FlowStatement &parent);
  void parseConditionalGroup(TokenCursor &cursor, FlowStatement &parent);
  /// Returns false and consumes nothing if `cursor` is not at a macro that controls a statement.
  bool parseBlockMacro(TokenCursor &cursor, FlowStatement &parent);
  void parseSimpleStatement(TokenCursor &cursor, FlowStatement &parent);

  void parseExpression(Tokens tokens, FlowStatement &parent);
  /// Returns false if no top-level `?:`, `&&` or `||` precedes a message.
  bool parseConditionalExpression(Tokens tokens, FlowStatement &parent);
  void parseOperands(Tokens tokens, FlowStatement &parent);
  /// `open` is the index of the `(` after the callee at index `callee`.
  void parseCall(Tokens tokens, size_t callee, size_t open, FlowStatement &parent);
  void parseMessage(const Token &start, FlowStatement &parent);
  /// Returns true if `statement` is a logging call after which the program always terminates.
  bool isTerminatingMessage(Tokens statement) const;

  static FlowStatement &appendChild(FlowStatement &parent, FlowStatementKind kind);
  /// Returns true if `word` can only start a statement or continue an `if`.
  static bool isStatementKeyword(const Token &word);
  static bool containsStatements(Tokens tokens);

  /// Sets `text` to the spelling of `tokens`, which must not be empty.
  EnclosingCondition makeCondition(ConditionKind kind, Tokens tokens) const;
  std::optional<EnclosingCondition> makeBranchCondition(Tokens condition, bool isNegated) const;

  size_t getIndex(const Token &current) const { return &current - tokens_.data(); }
  uint32_t getOffset(const Token &current) const {
    return current.text.data() - source_.text.data();
  }
  uint32_t getLine(const Token &current) const;
  bool containsMessage(Tokens tokens) const;
  /// Returns true if a statement ends before `current` on its line or in its outermost macro call.
  bool followsStatement(const Token &current) const;

  const FunctionSource &source_;
  std::vector<Token> tokens_;
  std::vector<uint32_t> newlines_;
  /// The anchors that have a token, and for each token index the count of those before it.
  std::vector<MessageAnchor> anchors_;
  std::vector<uint32_t> anchorCounts_;
  llvm::StringSet<> closureNames_;
  Tokens switchOperand_;
  const Token *lastStatementEnd_ = nullptr;
  const Token *outermostMacro_ = nullptr;
  unsigned depth_ = 0;
  bool isTooDeep_ = false;
};

} // namespace tracelsp
