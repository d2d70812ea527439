#include "index/frontend/generic/extract/call_expression.h"

#include "index/model/pattern.h"
#include "index/support/text_scanning.h"

#include <algorithm>

namespace tracelsp::generic {
namespace {

/// Further arguments are data, and do not take part in a message.
constexpr size_t maxCallArgumentCount = 128;

} // namespace

std::string Expression::formatSource() const {
  const std::string_view stored = frame->unit->getString(node->source);
  size_t size = std::min(stored.size(), maxExpressionBytes);
  while (size > 0 && (getByteAt(stored, size) & 0xC0) == 0x80) // A UTF-8 continuation byte.
    --size;
  const std::string_view source = stored.substr(0, size);
  if (size == stored.size() && std::ranges::none_of(source, isSpaceByte))
    return std::string(source);
  std::string formatted;
  formatted.reserve(source.size());
  for (uint32_t offset = 0; offset < source.size();) {
    const uint32_t end = skipSpace(source, offset);
    if (end == offset) {
      formatted += source[offset++];
      continue;
    }
    const bool isJoined = source.substr(offset, end - offset).contains('\n') &&
                          (std::string_view("([").contains(getByteAt(source, offset - 1)) ||
                           std::string_view(".)]").contains(getByteAt(source, end)));
    formatted += isJoined ? "" : " ";
    offset = end;
  }
  return size < stored.size() ? formatted + "…" : formatted;
}

bool Expression::isSelf() const {
  const std::string_view name = is(NodeKind::Name) ? getText() : std::string_view();
  return name == "self" || name == "this" || name == "cls" || name == "Self";
}

CallExpression::CallExpression(Expression call) : expression(call), callee(call.getText()) {
  Expression first = call.getFirstChild();
  if (call.node->hasReceiver) {
    receiver = substituteVariable(first);
    first = first.getNextSibling();
  }
  appendArguments(first, arguments);
}

size_t CallExpression::findPosition(size_t position) const {
  size_t index = 0;
  while (index < arguments.size() && (arguments[index].is(NodeKind::Keyword) || position-- > 0))
    ++index;
  return index;
}

Expression CallExpression::getPositional(size_t position) const {
  const size_t index = findPosition(position);
  return index < arguments.size() ? arguments[index] : Expression();
}

Expression findKeyword(std::span<const Expression> arguments, std::string_view name) {
  for (const Expression argument : arguments)
    if (argument.is(NodeKind::Keyword) && argument.getText() == name)
      return substituteVariable(argument.getFirstChild());
  return {};
}

Expression findWrapperVariable(Expression use, std::string_view name) {
  const Frame &frame = *use.frame;
  if (frame.call == nullptr)
    return {};
  if (const Root *assignment = frame.unit->findPrecedingAssignment(name, noFunction, *use.root))
    return Expression::fromRoot(frame, *assignment);
  const auto parameter = std::ranges::find(frame.parameters, name, &WrapperParameter::name);
  if (parameter == frame.parameters.end() || parameter->isVariadic)
    return {};
  const Expression positional = frame.call->getPositional(parameter - frame.parameters.begin());
  return positional ? positional : findKeyword(frame.call->arguments, name);
}

void appendArgument(Expression argument, ExpressionList &arguments) {
  const Frame &frame = *argument.frame;
  const Expression name = argument.is(NodeKind::Spread) ? argument.getFirstChild() : argument;
  const auto parameter =
      std::ranges::find(frame.parameters, name.getText(), &WrapperParameter::name);
  if (!name.is(NodeKind::Name) || parameter == frame.parameters.end() || !parameter->isVariadic) {
    arguments.push_back(substituteVariable(argument));
    return;
  }
  const size_t position = parameter - frame.parameters.begin();
  const size_t first = position == 0 ? 0 : frame.call->findPosition(position - 1) + 1;
  for (size_t index = first; index < frame.call->arguments.size(); ++index)
    arguments.push_back(frame.call->arguments[index]);
}

void appendArguments(Expression first, ExpressionList &arguments) {
  for (; first && arguments.size() < maxCallArgumentCount; first = first.getNextSibling())
    if (first.frame->call == nullptr)
      arguments.push_back(first);
    else
      appendArgument(first, arguments);
}

} // namespace tracelsp::generic
