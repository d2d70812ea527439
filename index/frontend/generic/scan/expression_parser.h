// Parses as much of an expression as can be the text, a value or a field of a message.
#pragma once

#include "index/frontend/generic/scan/callee_filter.h"
#include "index/frontend/generic/scan/operand_syntax.h"
#include "index/frontend/generic/scan/point_finder.h"

#include <string>
#include <vector>

namespace tracelsp::generic {

/// The arrays that the parser appends to. Reusable from file to file.
struct NodeStorage {
  std::vector<Node> nodes;
  std::string strings;
  /// For each token: it is a string, a callee or an opening bracket, and has a node.
  std::vector<bool> isParsed;
  /// For each token: an outermost expression that starts there has been tried.
  std::vector<bool> isRootStart;
};

class ExpressionParser {
public:
  ExpressionParser(const TokenList &tokens, const LanguageSyntax &syntax,
                   std::span<const Import> imports, const CalleeFilter &callees,
                   NodeStorage &storage);

  /// Returns the node of the expression in `range`. Syntax that no message needs, such as the body
  /// of a closure, becomes a `NodeKind::Other` whose tokens can be parsed later.
  uint32_t parseExpression(TokenRange range);

  /// Returns the name of `callee`, or of the module that it is an alias of.
  std::string_view resolveCalleeName(uint32_t callee) const;

private:
  struct ChildList {
    uint32_t first = noNode;
    uint32_t last = noNode;
  };

  /// Returns the stored copy of `text`, a part of the file. Nested expressions share one copy.
  Slice storeText(std::string_view text);
  void addChild(ChildList &children, uint32_t node);
  uint32_t addNode(NodeKind kind, TokenRange range, std::string_view text = {},
                   uint32_t firstChild = noNode);
  uint32_t addString(TokenRange range, TokenRange literals);
  bool isParsed(uint32_t index) const { return storage_.isParsed[index]; }

  uint32_t parseCompound(TokenRange range);
  uint32_t parseConditional(TokenRange range, TokenRange first, TokenRange second);
  uint32_t parseSum(TokenRange range);
  uint32_t parseOperand(TokenRange range);
  uint32_t parseChain(TokenRange range);
  uint32_t parsePrimary(TokenRange range);
  uint32_t parseStrings(TokenRange range);
  void parseInterpolation(uint32_t open, ChildList &children);
  uint32_t parseCall(TokenRange range, uint32_t callee, uint32_t receiver, uint32_t open);
  uint32_t parseItems(NodeKind kind, TokenRange range, uint32_t open);
  void parseItemList(uint32_t open, ChildList &children);
  uint32_t findItemEnd(TokenRange range) const;
  uint32_t parseItem(TokenRange range);
  uint32_t parseKeyword(TokenRange range, uint32_t separator);

  const TokenList &tokens_;
  const LanguageSyntax &syntax_;
  const CalleeFilter &callees_;
  OperandSyntax operands_;
  PointFinder points_;
  llvm::StringMap<std::string_view> modulesByAlias_;
  NodeStorage &storage_;
  std::string_view window_ =
      tokens_.text.substr(0, 0); ///< The part of the file that was stored last.
  uint32_t windowOffset_ = 0;
  unsigned depth_ = 0;
};

} // namespace tracelsp::generic
