#include "index/frontend/generic/extract/structured_fields.h"

namespace tracelsp::generic {
namespace {

constexpr size_t maxStructuredFieldCount = 64;

} // namespace

bool collectCallFields(const FileContext &context, const CallExpression &call,
                       StructuredFieldList &fields,
                       llvm::SmallVectorImpl<const Node *> &usedNodes) {
  const ExpressionList &arguments = call.arguments;
  const Rule *rule = context.findRule(call, RuleKind::Field);
  if (rule != nullptr && !rule->key.empty() && arguments.size() == 1) {
    fields.push_back({rule->key, arguments.front()});
  } else if (rule != nullptr && rule->key.empty()) {
    collectFields(context, arguments, fields, usedNodes);
  } else if (arguments.size() >= 2 && arguments.front().is(NodeKind::String) &&
             context.findRule(call, RuleKind::Value) == nullptr) {
    fields.push_back({arguments.front().getText(), arguments[1]});
    usedNodes.push_back(arguments.front().node);
  } else {
    return false;
  }
  usedNodes.push_back(call.expression.node);
  return true;
}

bool collectFields(const FileContext &context, std::span<const Expression> arguments,
                   StructuredFieldList &fields, llvm::SmallVectorImpl<const Node *> &usedNodes) {
  const bool hasMacros = context.syntax.expressions.hasMacros;
  bool hasOnlyFields = true;
  for (size_t index = 0; index < arguments.size() && fields.size() < maxStructuredFieldCount;
       ++index) {
    const Expression argument = arguments[index];
    if (argument.is(NodeKind::Keyword)) {
      const Expression value = substituteVariable(argument.getFirstChild());
      if (argument.getText() == "extra" && value.is(NodeKind::Object))
        collectFields(context, std::span(&value, 1), fields, usedNodes);
      else if (!hasMacros || (argument.getText() != "target" && argument.getText() != "parent"))
        fields.push_back({argument.getText(), value});
    } else if (argument.is(NodeKind::Object)) {
      for (Expression property = argument.getFirstChild();
           property && fields.size() < maxStructuredFieldCount;
           property = property.getNextSibling())
        if (property.is(NodeKind::Keyword) || property.is(NodeKind::Name))
          fields.push_back(
              {property.getText(),
               substituteVariable(property.is(NodeKind::Name) ? property
                                                              : property.getFirstChild())});
    } else if (hasMacros && (argument.is(NodeKind::Name) || argument.is(NodeKind::Member))) {
      fields.push_back({argument.frame->unit->getString(argument.node->source), argument});
    } else if (argument.is(NodeKind::String) && index + 1 < arguments.size()) {
      hasOnlyFields &= argument.getText().find_first_of(" :=") == std::string_view::npos;
      usedNodes.push_back(argument.node);
      fields.push_back({argument.getText(), arguments[++index]});
    } else {
      hasOnlyFields &= argument.is(NodeKind::Spread) ||
                       (argument.is(NodeKind::Call) &&
                        collectCallFields(context, CallExpression(argument), fields, usedNodes));
    }
  }
  return hasOnlyFields;
}

} // namespace tracelsp::generic
