#include "index/frontend/c/extract/rule_application.h"

#include "index/frontend/c/extract/argument_expansion.h"
#include "index/frontend/c/extract/argument_levels.h"
#include "index/frontend/c/extract/enable_inference.h"
#include "index/frontend/c/extract/pattern_builder.h"
#include "index/frontend/c/extract/rule_instantiator.h"
#include "index/rules/format_parser.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp {
namespace {

LevelArgument findLevelArgument(const ExtractionState &state, const Rule &rule,
                                const CallSyntax &call) {
  if (rule.levels != nullptr)
    return findLevelInSet(*rule.levels, call.getArgument(rule.levelArgument));
  if (!rule.isLevelDefault)
    return {};
  const std::optional<Level> level = rule.levelArgument != noArgument
                                         ? findConstantLevel(call.getArgument(rule.levelArgument))
                                         : findArgumentLevel(call);
  return {level || !isLogLevel(rule.level) ? level : findDefinedLevel(state, call)};
}

/// Appends the formats in `argument`: each branch of a `?:`, and both forms of a plural.
void collectFormats(ExtractionState &state, Tokens argument, const ExtractionContext &context,
                    llvm::SmallVectorImpl<Tokens> &formats) {
  if (argument.size() == 1) {
    formats.push_back(argument);
    return;
  }
  llvm::SmallVector<Tokens, 4> branches;
  appendBranches(argument, branches);
  for (const Tokens branch : branches) {
    if (getKindAt(branch, 0) == token::word && getKindAt(branch, 1) == '(') {
      const CallSyntax inner(state.getSymbolCache(), branch, 0);
      const Rule *rule = inner.symbol->rules.empty()
                             ? nullptr
                             : resolveCallee(state, inner, CalleeUsage::AsValue, context).rule;
      if (rule != nullptr && rule->plural != noArgument) {
        formats.append({inner.getArgument(rule->format), inner.getArgument(rule->plural)});
        continue;
      }
    }
    formats.push_back(branch);
  }
}

/// Expands the file's `rule.formatMacro`, such as `pr_fmt`, around `format`. It may prepend values.
void applyFormatMacro(ExtractionState &state, const Rule &rule, Tokens &format,
                      ArgumentList &values) {
  constexpr unsigned maxAliasDepth = 4;
  LookupResult lookup;
  std::string_view name = rule.formatMacro;
  for (unsigned depth = 0;; ++depth) {
    lookup = state.scope->findSetting(state.getSymbol(name), state.line, rule);
    if (lookup.definitions.empty() || depth == maxAliasDepth)
      return;
    if (lookup.definitions.front().record->kind != DefinitionKind::ObjectMacro)
      break;
    // As in `#define dev_fmt pr_fmt`.
    const Tokens alias = state.getSymbolCache().getMacro(lookup.definitions.front()).getBody();
    if (alias.size() != 1)
      return;
    name = alias[0].text;
  }
  ArgumentList expanded;
  splitAtCommas(expandMacro(state, lookup.definitions.front(), format), expanded);
  if (expanded.empty())
    return;
  format = expanded.front();
  values.insert(values.begin(), expanded.begin() + 1, expanded.end());
}

/// Returns the hint of the callee, refined by the receiver and the arguments before `textIndex`.
NameHint getCallHint(const ExtractionState &state, const CallSyntax &call, unsigned textIndex,
                     const ExtractionContext &context) {
  NameHint hint = call.symbol->hint;
  if (hint.level && !call.receiver.empty())
    hint.isLogger |= state.getSymbol(call.receiver).hint.isLogger;
  if (context.levels.isThrown && (!hint.level || hint.level == Level::Fatal))
    hint.level = Level::Error;
  // In `logger.info(Level::Error, "text")` the constant overrides the name. Before several strings,
  // an unknown callee's constant may be a table entry.
  if (hint.isNonPrinting || (!hint.getWrapperLevel() && hasString(call.getArgument(textIndex + 1))))
    return hint;
  for (const Tokens argument : std::span(call.arguments).first(textIndex)) {
    if (const auto level = findUnambiguousLevel(argument)) {
      hint.level = level;
      break;
    }
  }
  return hint;
}

} // namespace

MessageAttributes computeAttributes(ExtractionState &state, const Rule &rule,
                                    const CallSyntax &call, const ExtractionContext &context,
                                    const LevelConstant *formatLevel) {
  const bool isInExpansion = !call.nameToken->isAtCallSite;
  const MessageAttributes *group = rule.isGrouped ? context.group : nullptr;
  const LevelArgument argument = formatLevel != nullptr
                                     ? LevelArgument{formatLevel->level, {}, formatLevel->continues}
                                     : findLevelArgument(state, rule, call);
  const LineFlow flow = argument.continuesLine ? LineFlow::Continues : rule.flow;
  const LevelEvidence evidence = {.rule = {rule.level, rule.isLevelDefault},
                                  .argument = argument.level,
                                  .enclosing = context.levels,
                                  .group =
                                      group != nullptr ? std::optional(group->level) : std::nullopt,
                                  .isStored = flow == LineFlow::Stored,
                                  .isInExpansion = isInExpansion};

  RuleInstantiator instantiator(state, rule, call, context);
  const std::string_view category = instantiator.getCategory();
  EnableCondition enable =
      instantiator.getEnable(argument.enable.empty() ? rule.enable : argument.enable, {category});
  if (!isSelectedErrorBranch(evidence))
    enable = joinEnableConditions(state, context.enable, enable);

  return {.span =
              group != nullptr ? group->span : getSourceSpan(call.tokens, *call.nameToken, context),
          .guard = context.guard.start != nullptr || isInExpansion ? context.guard.start
                                                                   : context.macroGuard,
          .callee = isInExpansion ? context.expansion.callee : call.symbol->text,
          .category = category.empty() ? context.category : category,
          .enable = group != nullptr ? group->enable : enable,
          .origin = isInExpansion && !context.expansion.origin.empty() ? context.expansion.origin
                                                                       : rule.origin,
          .level = decideLevel(evidence),
          .flow = flow,
          .dialect = rule.dialect,
          .callId = group != nullptr ? group->callId : state.messages.createCallId(),
          .isInSelectedBranch = context.levels.isInSelectedBranch,
          .isInRejectedBranch = context.isInRejectedBranch};
}

bool applyFormatRule(ExtractionState &state, const Rule &rule, const CallSyntax &call,
                     const ExtractionContext &context) {
  const unsigned formatIndex =
      rule.format == noArgument ? findFirstTextArgument(call.arguments) : rule.format;
  if (formatIndex >= call.arguments.size())
    return false;
  llvm::SmallVector<Tokens, 4> formats;
  collectFormats(state, call.arguments[formatIndex], context, formats);
  if (rule.plural != noArgument)
    formats.push_back(call.getArgument(rule.plural));
  const size_t firstValue = std::min<size_t>(
      rule.values == noArgument ? formatIndex + 1 : rule.values, call.arguments.size());

  const size_t first = state.messages.size();
  for (const Tokens sourceFormat : formats) {
    ArgumentList values(call.arguments.begin() + firstValue, call.arguments.end());
    if (firstValue <= formatIndex)
      values.erase(values.begin() + (formatIndex - firstValue));
    Tokens format = sourceFormat;
    if (!rule.formatMacro.empty() && hasString(format))
      applyFormatMacro(state, rule, format, values);

    PendingMessage &message = state.messages.add({});
    PatternBuilder builder(state, context, message.text);
    builder.appendTemplate(rule.prefix, call);
    if (!builder.appendFormat(format, values, rule.dialect)) {
      // A non-literal format is a message only as a member of a group.
      if (formats.size() > 1 || context.group == nullptr || !rule.isGrouped ||
          state.enclosingMacro != nullptr) {
        state.messages.removeLast();
        continue;
      }
      builder.appendOperand(sourceFormat);
    }
    builder.appendTemplate(rule.suffix, call);
    static_cast<MessageAttributes &>(message) =
        computeAttributes(state, rule, call, context, builder.getLevel());
    message.usesCallSite = builder.usesCallSite();
    // One of several formats, such as a singular, may omit values that the others print. If the
    // rule has no format index, a literal without conversions may be a value of a variable format.
    if (ArgumentCounts &counts = message.text.argumentCounts;
        (formats.size() > 1 && counts.consumed < counts.passed) ||
        (rule.format == noArgument && formatIndex > 0 && counts.consumed == 0))
      counts = {};
    message.callId = state.messages.getFrom(first).front().callId;
  }
  return state.messages.size() > first;
}

bool applyWrapperRule(ExtractionState &state, const Rule &rule, const CallSyntax &call,
                      const ExtractionContext &context) {
  unsigned textIndex = findFirstTextArgument(call.arguments);
  if (textIndex >= rule.format)
    return applyFormatRule(state, rule, call, context);
  // In `report(HERE, "text")`, `HERE` expands to `__FILE__, __LINE__`.
  CallSyntax padded = call;
  if (const Tokens expanded = expandListArguments(state, call.argumentTokens, CalleeKind::Function);
      expanded.size() != call.argumentTokens.size()) {
    padded.arguments.clear();
    splitAtCommas(expanded, padded.arguments);
    textIndex = findFirstTextArgument(padded.arguments);
  }
  if (textIndex >= rule.format)
    return applyFormatRule(state, rule, padded, context);
  // The definition of such a macro may be unknown.
  const std::string_view text = padded.arguments[textIndex][0].text;
  if (!text.contains(' ') || (hasString(padded.getArgument(rule.format)) && !text.contains('%')))
    return applyFormatRule(state, rule, padded, context);
  auto *const end = padded.arguments.begin() + textIndex;
  auto *const macro = std::find_if(padded.arguments.begin(), end, [](Tokens argument) {
    return argument.size() == 1 && argument[0].kind == token::word &&
           isUpperCaseName(argument[0].text);
  });
  if (macro != end)
    padded.arguments.insert(macro, rule.format - textIndex, Tokens(*macro));
  return applyFormatRule(state, rule, padded, context);
}

void applyEventRule(ExtractionState &state, const Definition &definition, const CallSyntax &call,
                    const ExtractionContext &context) {
  const RuleSet &rules = state.getRules();
  const std::string_view prefix = rules.findEventPrefix(call.symbol->text);
  const auto eventRules = rules.byName.find(prefix);
  if (eventRules == rules.byName.end())
    return;
  const Rule &rule = *eventRules->second.front().rule;
  const std::string_view event = call.symbol->text.substr(prefix.size());
  ExtractionContext inner = context;
  inner.category = event;
  PendingMessage &message = state.messages.add(computeAttributes(state, rule, call, inner));
  message.enable = joinEnableConditions(
      state, context.enable,
      RuleInstantiator(state, rule, call, context).getEnable(rule.enable, {event}));
  message.usesCallSite = call.nameToken->isAtCallSite;
  message.text.pattern.append(event).append(" ");
  inner.macroFile = &definition.file;
  if (!PatternBuilder(state, inner, message.text)
           .appendFormat(state.getSymbolCache().getMacro(definition).getBody(), call.arguments,
                         rule.dialect))
    message.text.pattern.pop_back();
}

bool applyGuessedRule(ExtractionState &state, const CallSyntax &call,
                      const ExtractionContext &context) {
  const unsigned textIndex = findFirstTextArgument(call.arguments);
  if (textIndex == noArgument || call.symbol->hint.isComparison)
    return false;
  const NameHint hint = getCallHint(state, call, textIndex, context);
  const bool isLastArgument = textIndex + 1 == call.arguments.size();
  // A reporter embeds the text in a message of its own, so its text is stored.
  const bool printsDirectly = hint.getWrapperLevel() || hint.isPrinter;
  const bool hasPrintingName = printsDirectly || (hint.isReporter && call.nameToken->isAtCallSite);
  if (!hasPrintingName && isLastArgument)
    return false;

  // Of several strings, such as a tag and a format, use the first that looks like a message.
  for (unsigned index = textIndex; index < call.arguments.size(); ++index) {
    std::string text;
    for (const Token &current : call.arguments[index])
      if (current.kind == token::string)
        decodeLiteral(current.text, text);
    const bool hasValues =
        index + 1 < call.arguments.size() && guessDialect(text) != Dialect::Plain;
    const bool isMessage = text.ends_with('\n') || text.contains(wrapperProbe) ||
                           (text.contains(' ') && hint.getWrapperLevel()) ||
                           (hint.isLogger && hint.level && isLastArgument);
    if (!(hasPrintingName && (hasValues || isMessage || isNaturalLanguage(text))) &&
        !(hasValues && text.contains(' ')))
      continue;
    const Rule rule = {.dialect = Dialect::Guess,
                       .format = index,
                       .flow =
                           printsDirectly && !hint.isFormatter ? LineFlow::Open : LineFlow::Stored,
                       .level = hint.getWrapperLevel().value_or(Level::Print),
                       .isLevelDefault = !hint.level,
                       .origin = {hasPrintingName ? OriginKind::CalleeName : OriginKind::Format}};
    CallSyntax flattened = call;
    // In `LOG(level, ("format", values))`, the inner parentheses hold the format and its values.
    if (getKindAt(call.arguments[index], 0) == '(') {
      flattened.arguments.truncate(index);
      splitAtCommas(stripParentheses(call.arguments[index]), flattened.arguments);
      flattened.arguments.append(call.arguments.begin() + index + 1, call.arguments.end());
    }
    const size_t first = state.messages.size();
    if (!applyFormatRule(state, rule, flattened, context))
      continue;
    for (PendingMessage &message : state.messages.getFrom(first))
      message.isGuessed = true;
    return true;
  }
  return false;
}

} // namespace tracelsp
