// The form that a call has in every language of the generic front end.
#pragma once

#include "index/frontend/generic/extract/code_unit.h"

#include <string>

namespace tracelsp::generic {

struct CallExpression;

struct WrapperParameter {
  std::string_view name;
  bool isVariadic = false;
};

/// The code that an expression is in. For a wrapper, also the call that it is inlined into.
struct Frame {
  const CodeUnit *unit = nullptr;
  std::span<const WrapperParameter> parameters = {};
  const CallExpression *call = nullptr;
};

/// A node with what is needed to resolve its names. Valid while its frame lives.
struct Expression {
  const Frame *frame = nullptr;
  const Root *root = nullptr;
  const Node *node = nullptr;

  explicit operator bool() const { return node != nullptr; }
  bool is(NodeKind kind) const { return node != nullptr && node->kind == kind; }
  /// Returns `Node::text`: a name, or the value of a string.
  std::string_view getText() const {
    return node == nullptr ? std::string_view() : frame->unit->getString(node->text);
  }
  /// Returns the source on one line.
  std::string formatSource() const;
  Expression getFirstChild() const { return getNode(node->firstChild); }
  Expression getNextSibling() const { return getNode(node->nextSibling); }
  /// Returns true for `self`, `this` and their kin.
  bool isSelf() const;

  static Expression fromRoot(const Frame &frame, const Root &root) {
    return {&frame, &root, &frame.unit->nodes[root.node]};
  }

private:
  Expression getNode(uint32_t index) const {
    return {frame, root, index == noNode ? nullptr : &frame->unit->nodes[index]};
  }
};
using ExpressionList = llvm::SmallVector<Expression, 6>;

struct CallExpression {
  /// Lowers the `NodeKind::Call` `call`. The parameters of a wrapper become its caller's arguments.
  explicit CallExpression(Expression call);

  /// Returns the index in `arguments` of the positional argument `position`, or their count.
  size_t findPosition(size_t position) const;
  /// Returns the positional argument `position`, or no expression.
  Expression getPositional(size_t position) const;
  std::span<const Expression> getArgumentsAfter(size_t index) const {
    return std::span(arguments).subspan(std::min(index + 1, arguments.size()));
  }

  Expression expression;
  std::string_view callee;
  Expression receiver;
  ExpressionList arguments; ///< Keyword arguments are `NodeKind::Keyword` nodes among them.
};

/// Returns the value of the keyword argument `name` among `arguments`, or no expression.
Expression findKeyword(std::span<const Expression> arguments, std::string_view name);

/// Returns what the variable `name` of a wrapper stands for at `use`, or no expression.
Expression findWrapperVariable(Expression use, std::string_view name);
/// Returns what `expression` stands for if it is a variable of a wrapper, or else `expression`.
inline Expression substituteVariable(const Expression &expression) {
  if (expression.is(NodeKind::Name) && expression.frame->call != nullptr)
    if (const Expression value = findWrapperVariable(expression, expression.getText()))
      return value;
  return expression;
}
/// Appends the substituted `argument`, or all that it stands for if it is a variadic parameter.
void appendArgument(Expression argument, ExpressionList &arguments);
/// Calls `appendArgument` for `first` and its siblings.
void appendArguments(Expression first, ExpressionList &arguments);

} // namespace tracelsp::generic
