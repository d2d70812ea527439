#include "index/frontend/generic/extract/call_analyzer.h"

#include "index/model/indexed_file.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp::generic {
namespace {

constexpr unsigned maxWrapperDepth = 4;

bool mayHaveText(Expression argument) {
  return argument.is(NodeKind::String) || argument.is(NodeKind::Concatenation) ||
         argument.is(NodeKind::Percent) || argument.is(NodeKind::Conditional) ||
         argument.is(NodeKind::Call);
}

bool isExceptionName(llvm::StringRef name) {
  return !name.empty() && llvm::isUpper(name.front()) &&
         (name.ends_with("Error") || name.ends_with("Exception") || name.ends_with("Warning"));
}

bool isSpaceSeparatedText(std::string_view pattern) {
  return pattern.contains(' ') && std::ranges::count_if(pattern, llvm::isAlpha) > 2;
}

/// Returns true if `rule` is for a library's implicit logger, which it identifies by the imports
/// alone, and the receiver of `call` is an explicitly created logger or another module.
bool isForAnotherLogger(const FileContext &context, const Rule &rule, const CallExpression &call,
                        const LoggerAttributes &logger) {
  const std::string_view receiver = call.receiver.getText();
  return !rule.imports.empty() && !rule.category.empty() &&
         (logger.rule != nullptr ||
          (call.receiver.is(NodeKind::Name) && context.hasImport(receiver) &&
           !llvm::is_contained(rule.imports, receiver)));
}

/// Returns `log({level: a, message: b})` as `log(a, b, {...})`, or nothing for any other call.
std::optional<CallExpression> expandRecordArgument(const CallExpression &call) {
  if (call.arguments.size() != 1 || !call.arguments.front().is(NodeKind::Object))
    return std::nullopt;
  ExpressionList properties;
  appendArguments(call.arguments.front().getFirstChild(), properties);
  const Expression level = findKeyword(properties, "level");
  const Expression message = findKeyword(properties, "message");
  if (!level || !message)
    return std::nullopt;
  CallExpression expanded = call;
  expanded.arguments = {level, message, call.arguments.front()};
  return expanded;
}

/// Returns `setMessage(a).addArgument(b).log()` and `addArgument(b).log(a)` as `log(a, b)`, or
/// nothing for any other call.
std::optional<CallExpression> expandBuilderCalls(const CallExpression &call) {
  if (call.callee != "log" || !call.receiver.is(NodeKind::Call))
    return std::nullopt;
  Expression format = call.getPositional(0);
  ExpressionList values;
  for (Expression link = call.receiver; link.is(NodeKind::Call);) {
    const CallExpression earlier(link);
    if (earlier.arguments.size() == 1 && earlier.callee == "addArgument")
      values.insert(values.begin(), earlier.arguments.front());
    else if (earlier.arguments.size() == 1 && earlier.callee == "setMessage" && !format)
      format = earlier.arguments.front();
    link = link.node->hasReceiver ? link.getFirstChild() : Expression();
  }
  if (!format || (values.empty() && !call.arguments.empty()))
    return std::nullopt;
  CallExpression expanded = call;
  if (expanded.arguments.empty())
    expanded.arguments.push_back(format);
  expanded.arguments.insert(expanded.arguments.begin() + 1, values.begin(), values.end());
  return expanded;
}

/// Gives `logger` the level and the enable condition of the logger that an `if` around `call`
/// tests.
void applyGuard(FileContext &context, const CallExpression &call, LoggerAttributes &logger) {
  const CallExpression *outermost = &call;
  while (outermost->expression.frame->call != nullptr)
    outermost = outermost->expression.frame->call;
  const Expression statement = outermost->expression;
  if (statement.root->guard == noNode || logger.enablingRule != nullptr)
    return;
  const LoggerAttributes guard = findLoggerAttributes(
      context,
      Expression::fromRoot(*statement.frame, statement.frame->unit->roots[statement.root->guard]));
  if (guard.enablingRule == nullptr)
    return;
  logger.level = logger.level ? logger.level : guard.level;
  logger.enablingRule = guard.enablingRule;
  logger.enablingCall = guard.enablingCall;
}

} // namespace

std::optional<AnalyzedMessage> CallAnalyzer::analyzeCall(const CallExpression &call) {
  if (const std::optional<CallExpression> expanded = expandBuilderCalls(call))
    return applyRules(*expanded);
  // `debug("name")` creates a logger if its result is kept.
  if (call.arguments.empty() ||
      (!call.receiver && call.expression.root->usage != RootUsage::Other &&
       context_.findRule(call, RuleKind::Logger) != nullptr))
    return std::nullopt;
  return applyLoggerVariable(call)
      .or_else([&] { return applyRules(call); })
      .or_else([&] { return applyWrappers(call, false); })
      .or_else([&] { return applyName(call); })
      .or_else([&] { return applyFormatter(call); });
}

/// Handles `debug(...)` after `debug = debuglog("net")`.
std::optional<AnalyzedMessage> CallAnalyzer::applyLoggerVariable(const CallExpression &call) {
  const Expression value =
      !call.receiver || call.receiver.isSelf()
          ? findAssignedValue(context_, call.expression, call.callee, bool(call.receiver))
          : Expression();
  if (!value)
    return std::nullopt;
  LoggerAttributes logger = findLoggerAttributes(context_, value);
  const Rule *rule = logger.rule;
  return rule != nullptr && logger.level ? applyRule(call, *rule, std::move(logger)) : std::nullopt;
}

std::optional<AnalyzedMessage> CallAnalyzer::applyRules(const CallExpression &call) {
  const auto rules = context_.findRules(call, RuleKind::Call);
  if (rules.empty())
    return std::nullopt;
  if (rules.front()->rule->origin.kind != OriginKind::Configuration &&
      rules.front()->scope.empty() && (!call.receiver || call.receiver.isSelf()))
    if (auto message = applyWrappers(call, true))
      return message;
  const LoggerAttributes logger = findLoggerAttributes(context_, call.receiver);
  for (const NamedRule *named : rules) {
    const Rule &rule = *named->rule;
    // A rule whose `key` is absent applies only if no other rule is left.
    if (rule.origin.kind == OriginKind::BuiltIn &&
        (isForAnotherLogger(context_, rule, call, logger) ||
         (!rule.key.empty() && named != rules.back() &&
          texts_.findFormatIndex(call, rule) == call.arguments.size())))
      continue;
    const std::optional<CallExpression> expanded =
        rule.hasFields && rule.levelArgument == 0 ? expandRecordArgument(call) : std::nullopt;
    std::optional<AnalyzedMessage> message = applyRule(expanded ? *expanded : call, rule, logger);
    if (!message)
      continue;
    // Many types have a method such as `error`, so only a logger's needs no text.
    const bool isCertain = !named->isMember || logger.rule != nullptr ||
                           isLoggerName(call.receiver.getText()) ||
                           named->rule->origin.kind == OriginKind::Configuration;
    if (message->text.hasLiteral || (isCertain && message->flow != LineFlow::Stored))
      return message;
    break;
  }
  return std::nullopt;
}

std::optional<AnalyzedMessage> CallAnalyzer::applyRule(const CallExpression &call, const Rule &rule,
                                                       LoggerAttributes logger) {
  AnalyzedMessage message = {.origin = rule.origin, .level = rule.level, .flow = rule.flow};
  MessageText &text = message.text;
  const Expression level = call.getPositional(rule.levelArgument);
  // A literal that is more than one word is the text of another function with the same name.
  if (rule.origin.kind == OriginKind::BuiltIn && rule.hasFields && level.is(NodeKind::String) &&
      !llvm::all_of(level.getText(), llvm::isAlpha))
    return std::nullopt;
  ExpressionList unused = call.arguments;
  const size_t formatIndex = texts_.findFormatIndex(call, rule);
  if (formatIndex < call.arguments.size()) {
    Expression format = call.arguments[formatIndex];
    if (format.is(NodeKind::Conditional) && mayHaveText(format.getFirstChild()))
      format = texts_.selectBranch(2) == 0 ? format.getFirstChild()
                                           : format.getFirstChild().getNextSibling();
    unused = texts_.appendCall(call, rule, formatIndex, format, text);
    if (!rule.key.empty())
      unused.erase(unused.begin() + static_cast<ptrdiff_t>(formatIndex) - 1);
    else if (rule.format != noArgument)
      unused.erase(unused.begin(), unused.begin() + static_cast<ptrdiff_t>(formatIndex));
  } else if (!rule.hasFields || rule.format != noArgument) {
    return std::nullopt;
  }

  if (rule.hasFields) {
    llvm::erase_if(unused, [&](Expression argument) { return argument.node == level.node; });
    // Without an import that identifies the library, the shape of the arguments selects the rule.
    const bool isSelectedByShape = rule.imports.empty() && rule.dialect == Dialect::Plain &&
                                   rule.format != noArgument &&
                                   rule.origin.kind == OriginKind::BuiltIn;
    if ((!collectFields(context_, unused, logger.fields, text.usedNodes) ||
         (rule.format > 0 && !text.hasLiteral)) &&
        isSelectedByShape)
      return std::nullopt;
  }
  if (level && formatIndex < call.arguments.size())
    llvm::erase_if(logger.fields, [&](const StructuredField &field) {
      return field.value.node == level.node || field.value.node == call.arguments[formatIndex].node;
    });
  text.usedNodes.append(logger.usedNodes);
  const bool hasOnlyFields = text.pattern.empty();
  for (const StructuredField &field : logger.fields) {
    if (!hasOnlyFields) {
      MessageText::appendEntry(message.fields, field.value.formatSource(), field.key);
    } else if (llvm::all_of(field.key, llvm::isPrint)) {
      text.addLiteral(std::string(text.pattern.empty() ? "" : " ").append(field.key).append("="));
      text.addPlaceholder(marker::any, field.value.formatSource(), {});
    }
  }
  if (text.pattern.empty())
    return std::nullopt;
  if (message.flow != LineFlow::Stored)
    applyGuard(context_, call, logger);
  applyLevel(call, rule, logger, message);
  return message;
}

/// Sets the level, the category and the enable condition.
void CallAnalyzer::applyLevel(const CallExpression &call, const Rule &rule,
                              const LoggerAttributes &logger, AnalyzedMessage &message) {
  message.category = logger.rule != nullptr || rule.category.empty()
                         ? logger.category
                         : instantiateCategory(context_, rule, call, {});
  if (logger.level && (rule.level == Level::Info || rule.kind == RuleKind::Logger))
    message.level = *logger.level;
  std::span<const EnableTemplate> enable = rule.enable;
  if (const Expression argument = call.getPositional(rule.levelArgument)) {
    message.level = inferConstantLevel(argument.getText()).value_or(message.level);
    if (rule.levels != nullptr)
      if (const auto constant = rule.levels->find(argument.getText());
          constant != rule.levels->end()) {
        message.level = constant->second.level.value_or(message.level);
        enable = {&constant->second.enable, 1};
      }
  }
  message.enable = logger.enablingRule != nullptr
                       ? instantiateEnable(context_, logger.enablingRule->enable,
                                           CallExpression(logger.enablingCall), message.category)
                       : instantiateEnable(context_, enable, call, message.category);
}

std::optional<AnalyzedMessage> CallAnalyzer::applyWrappers(const CallExpression &call,
                                                           bool isInFileOnly) {
  if (wrapperDepth_ == maxWrapperDepth || call.callee.empty() ||
      std::ranges::none_of(call.arguments, mayHaveText))
    return std::nullopt;
  std::vector<Definition> found = context_.findDefinitions(call.callee, DefinitionKind::Function);
  // The type of a receiver is not known, so a method in another file must have a logger's name.
  std::erase_if(found, [&](const Definition &definition) {
    if (definition.file == context_.file && (!call.receiver || call.receiver.isSelf()))
      return false;
    return isInFileOnly || (isTestPath(definition.file.path) && !isTestPath(context_.file.path)) ||
           !(call.callee.ends_with('!') || context_.callees.hasOutputName(call.callee) ||
             FileContext::isQualifierOf(call.receiver.getText(), definition) ||
             (!call.receiver && context_.isInScope(call.callee, definition)));
  });
  for (const bool needsExactCount : {true, false})
    for (const Definition &definition : found) {
      if (definition.file != found.front().file || remainingInlineCount_ == 0)
        break;
      const Wrapper &wrapper = wrappers_.getWrapper(definition);
      if (wrapper.fitsArgumentCount(call.arguments.size()) != needsExactCount)
        continue;
      if (std::optional<AnalyzedMessage> message = inlineWrapper(call, wrapper)) {
        message->origin = {OriginKind::Definition, definition.file.path};
        if (const auto level = context_.callees.getHint(call.callee).level;
            level && (message->level == Level::Info || message->level == Level::Print))
          message->level = *level;
        return message;
      }
    }
  return std::nullopt;
}

std::optional<AnalyzedMessage> CallAnalyzer::inlineWrapper(const CallExpression &call,
                                                           const Wrapper &wrapper) {
  --remainingInlineCount_;
  const Frame frame = {&wrapper.unit, wrapper.parameters, &call};
  for (const Root &root : wrapper.unit.roots) {
    const Expression statement = Expression::fromRoot(frame, root);
    if (root.usage != RootUsage::Other || !statement.is(NodeKind::Call))
      continue;
    ++wrapperDepth_;
    std::optional<AnalyzedMessage> message = analyzeCall(CallExpression(statement));
    --wrapperDepth_;
    const auto isInText = [&](Expression argument) {
      const Expression value =
          argument.is(NodeKind::Conditional) ? argument.getFirstChild() : argument;
      return llvm::is_contained(message->text.usedNodes, value.node) ||
             (argument.is(NodeKind::Conditional) &&
              llvm::is_contained(message->text.usedNodes, value.getNextSibling().node));
    };
    if (message && std::ranges::any_of(call.arguments, isInText))
      return message;
  }
  return std::nullopt;
}

std::optional<AnalyzedMessage> CallAnalyzer::applyName(const CallExpression &call) {
  const Expression expression = call.expression;
  const bool isThrown =
      expression.root->usage == RootUsage::Thrown &&
      expression.node == Expression::fromRoot(*expression.frame, *expression.root).node;
  const bool isException = isExceptionName(call.callee);
  const NameHint &hint = context_.callees.getHint(call.callee);
  if (!isThrown && (hint.isNonPrinting || hint.isComparison ||
                    (!isException && !context_.callees.hasOutputName(call.callee))))
    return std::nullopt;

  Rule rule = {.dialect = Dialect::Guess, .origin = {OriginKind::CalleeName}};
  const bool isStored =
      isThrown || isException || (hint.level == Level::Error && !hint.isLogger && !hint.isPrinter);
  rule.level =
      isThrown || isException ? Level::Error : hint.getWrapperLevel().value_or(Level::Print);
  rule.flow = isStored                     ? LineFlow::Stored
              : rule.level == Level::Print ? LineFlow::Open
                                           : LineFlow::Record;
  // In a test, a callee such as `with_stderr` or `assertPrints` takes the expected output.
  if (rule.level == Level::Print && isTestPath(context_.file.path))
    return std::nullopt;
  if (inferConstantLevel(call.arguments.front().getText()) &&
      !mayHaveText(call.arguments.front()) && hint.isLogger)
    rule.levelArgument = 0;
  // The first text may be a tag or a code, so the one that is a sentence is preferred.
  std::optional<size_t> formatPosition;
  for (size_t position = 0; position < 4 && call.getPositional(position); ++position) {
    Expression argument = call.getPositional(position);
    argument = argument.is(NodeKind::Conditional) ? argument.getFirstChild() : argument;
    MessageText text;
    if (!texts_.appendText(argument, VariableScope::All, text))
      continue;
    if (isSpaceSeparatedText(text.pattern)) {
      formatPosition = position;
      break;
    }
    if (!formatPosition && text.hasLiteral &&
        ((isThrown && isException) || (hint.isLogger && hint.level)))
      formatPosition = position;
  }
  if (!formatPosition)
    return std::nullopt;
  rule.format = *formatPosition;
  LoggerAttributes logger = findLoggerAttributes(context_, call.receiver);
  return applyRule(call, rule, logger.rule != nullptr ? std::move(logger) : LoggerAttributes());
}

/// Handles a formatter or a catalog lookup whose result another statement may print.
std::optional<AnalyzedMessage> CallAnalyzer::applyFormatter(const CallExpression &call) {
  AnalyzedMessage message = {.level = Level::Print};
  if (wrapperDepth_ > 0 || !texts_.appendText(call.expression, VariableScope::None, message.text))
    return std::nullopt;
  if (const Rule *rule = context_.findRule(call, RuleKind::Value)) {
    message.origin = rule->origin;
    return isSpaceSeparatedText(message.text.pattern) ? std::optional(std::move(message))
                                                      : std::nullopt;
  }
  message.origin = {OriginKind::Definition, message.text.location.path};
  message.level = context_.callees.getHint(call.callee).getWrapperLevel().value_or(Level::Print);
  // An entry that the call does not format still has its fields.
  MessageText formatted;
  texts_.appendFormatted(message.text, Dialect::Guess, {}, call.expression, formatted);
  message.text = std::move(formatted);
  return message;
}

} // namespace tracelsp::generic
