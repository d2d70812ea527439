// Finds and parses the expressions of one file that may hold a message.
#pragma once

#include "index/frontend/generic/scan/callee_filter.h"
#include "index/frontend/generic/scan/expression_parser.h"
#include "index/frontend/generic/scan/root_usage.h"

#include <llvm/ADT/StringSet.h>

namespace tracelsp::generic {

class RootFinder {
public:
  RootFinder(const TokenList &tokens, const LanguageSyntax &syntax, std::span<const Import> imports,
             CalleeFilter &callees, NodeStorage &storage)
      : tokens_(tokens), syntax_(syntax), operands_(tokens, syntax),
        parser_(tokens, syntax, imports, callees, storage), callees_(callees), storage_(storage) {}

  /// Parses the calls that have a rule and the expressions that have a text.
  void parseMessageExpressions();
  /// Parses the calls in `range` that may print the variable `name`.
  void parseUses(TokenRange range, std::string_view name);
  /// Returns the roots in source order.
  std::vector<FoundRoot> takeRoots();

private:
  void visitCall(uint32_t callee, uint32_t open);
  void visitString(uint32_t index);
  /// Returns true if one of the last roots is assigned to the variable at `name`.
  bool isTextVariable(uint32_t name) const;
  bool takesAssignedText(uint32_t open) const;
  bool mayBeWrapperArgument(uint32_t string, uint32_t callee) const;
  bool hasTextArgument(uint32_t open) const;
  bool isExpressionString(uint32_t index) const;
  /// Returns the bracket of the innermost call that has the token `index` in an argument.
  uint32_t findEnclosingCall(uint32_t index) const;
  /// Parses the sum that has `index`, with the calls around it.
  void parseRoot(uint32_t index);
  bool tryParseRoot(uint32_t begin, uint32_t index);
  bool tryParseGuard(TokenRange logger, uint32_t callee);

  const TokenList &tokens_;
  const LanguageSyntax &syntax_;
  OperandSyntax operands_;
  ExpressionParser parser_;
  CalleeFilter &callees_;
  NodeStorage &storage_;
  llvm::StringSet<> loggerVariables_;
  std::vector<FoundRoot> roots_;
};

} // namespace tracelsp::generic
