#include "index/frontend/generic/extract/logger_attributes.h"

#include "index/support/text_scanning.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace tracelsp::generic {
namespace {

constexpr size_t maxLoggerChainLength = 48;
/// The number of assignments of one name that are examined on each side of its use.
constexpr size_t maxAssignmentDistance = 32;

std::string evaluateTemplatePiece(FileContext &context, const TemplatePiece &piece,
                                  const CallExpression &call, std::string_view category) {
  const Expression argument = call.getPositional(piece.argument);
  if (piece.kind == TemplatePiece::Kind::Text)
    return piece.text;
  if (piece.kind == TemplatePiece::Kind::Argument)
    return context.evaluateLoggerName(argument);
  if (piece.kind == TemplatePiece::Kind::Constant) {
    const std::string source = argument ? argument.formatSource() : std::string();
    return llvm::all_of(source, isDigitByte) ? source : std::string();
  }
  if (piece.text == "category")
    return std::string(category);
  // A macro expands in its caller's module; a function stays in its own.
  const CallExpression *outermost = &call;
  while (outermost->expression.frame->call != nullptr)
    outermost = outermost->expression.frame->call;
  const Root &root = *outermost->expression.root;
  const bool isInFile = outermost == &call || outermost->callee.ends_with('!');
  if (piece.text == "module")
    return isInFile ? context.findModuleName(root) : std::string();
  if (piece.text != "type")
    return context.evaluateLoggerName(findKeyword(call.arguments, piece.text));
  if (!isInFile || root.type.size == 0)
    return {};
  std::string name = context.findModuleName(root);
  return name.append(name.empty() ? "" : context.syntax.scopeSeparator)
      .append(context.unit.getString(root.type));
}

/// Returns an empty string if a variable of `pieces` has no value.
std::string instantiateTemplate(FileContext &context, const TextTemplate &pieces,
                                const CallExpression &call, std::string_view category) {
  std::string text;
  for (const TemplatePiece &piece : pieces) {
    const std::string value = evaluateTemplatePiece(context, piece, call, category);
    if (value.empty())
      return {};
    text += value;
  }
  return text;
}

void applyLoggerCall(FileContext &context, const CallExpression &call,
                     LoggerAttributes &attributes) {
  const Rule *rule = context.findRule(call, RuleKind::Logger);
  const bool addsFields = context.findRule(call, RuleKind::Field) != nullptr;
  if (rule == nullptr || addsFields)
    collectCallFields(context, call, attributes.fields, attributes.usedNodes);
  if (rule == nullptr)
    return;
  attributes.rule = rule;
  if (!rule->category.empty())
    attributes.category = instantiateCategory(context, *rule, call, attributes.category);
  // The level of a call that adds a field is a default: `Debug().Err(err)` stays at `debug`.
  if (rule->level != Level::Text && !(addsFields && attributes.level))
    attributes.level = rule->level;
  if (!rule->enable.empty()) {
    attributes.enablingRule = rule;
    attributes.enablingCall = call.expression;
  }
}

/// Returns true if `outer` is empty, is `inner`, or encloses the type `inner`.
bool isEnclosingType(llvm::StringRef outer, llvm::StringRef inner) {
  return outer.empty() || (inner.consume_front(outer) &&
                           (inner.empty() || llvm::StringRef(".$:").contains(inner.front())));
}

} // namespace

Expression findAssignedValue(const FileContext &context, Expression use, std::string_view name,
                             bool isMember) {
  const CodeUnit &unit = *use.frame->unit;
  if (!isMember && use.root->function != noFunction)
    if (const Root *local = unit.findPrecedingAssignment(name, use.root->function, *use.root))
      return Expression::fromRoot(*use.frame, *local);

  // Java's methods, and the body of a class in any language, name a member without a receiver.
  const bool hasImplicitReceiver =
      context.syntax.language == Language::Java || use.root->function == noFunction;
  const Root *best = nullptr;
  const auto considerAssignment = [&](const Root *assignment) {
    const bool assignsMember =
        assignment->usage == RootUsage::AssignedToMember || assignment->type.size > 0;
    if (assignment != use.root &&
        (assignsMember == isMember || (assignsMember && hasImplicitReceiver)) &&
        isEnclosingType(unit.getString(assignment->type), unit.getString(use.root->type)) &&
        (best == nullptr || assignment->type.size > best->type.size))
      best = assignment;
  };
  // The innermost type has priority, then the last assignment before `use`, then the first after.
  const auto assignments = unit.getAssignments(name, noFunction);
  const llvm::ArrayRef<const Root *> all(assignments.data(), assignments.size());
  const auto precedingCount = static_cast<size_t>(llvm::lower_bound(all, use.root) - all.begin());
  llvm::for_each(llvm::reverse(all.take_front(precedingCount).take_back(maxAssignmentDistance)),
                 considerAssignment);
  llvm::for_each(all.drop_front(precedingCount).take_front(maxAssignmentDistance),
                 considerAssignment);
  return best == nullptr ? Expression() : Expression::fromRoot(*use.frame, *best);
}

LoggerAttributes findLoggerAttributes(FileContext &context, Expression logger) {
  ExpressionList calls; // Outermost first.
  for (size_t length = 0; logger && length < maxLoggerChainLength; ++length) {
    if (logger.is(NodeKind::Call)) {
      calls.push_back(logger);
      logger = logger.node->hasReceiver ? substituteVariable(logger.getFirstChild()) : Expression();
    } else if (logger.is(NodeKind::Name) ||
               (logger.is(NodeKind::Member) && logger.getFirstChild().isSelf())) {
      logger = findAssignedValue(context, logger, logger.getText(), logger.is(NodeKind::Member));
    } else {
      break;
    }
  }
  LoggerAttributes attributes;
  for (const Expression call : llvm::reverse(calls))
    applyLoggerCall(context, CallExpression(call), attributes);
  return attributes;
}

std::string instantiateCategory(FileContext &context, const Rule &rule, const CallExpression &call,
                                std::string_view category) {
  for (const TextTemplate &alternative : rule.category)
    if (std::string text = instantiateTemplate(context, alternative, call, category); !text.empty())
      return text;
  return {};
}

EnableTextList instantiateEnable(FileContext &context, std::span<const EnableTemplate> alternatives,
                                 const CallExpression &call, std::string_view category) {
  for (const EnableTemplate &alternative : alternatives) {
    EnableTextList terms;
    for (const EnableTermTemplate &term : alternative)
      terms.push_back({term.kind, instantiateTemplate(context, term.text, call, category)});
    if (llvm::none_of(terms, [](const EnableText &term) { return term.text.empty(); }))
      return terms;
  }
  return {};
}

} // namespace tracelsp::generic
