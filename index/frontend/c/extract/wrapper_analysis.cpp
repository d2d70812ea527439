#include "index/frontend/c/extract/wrapper_analysis.h"

#include "index/frontend/c/extract/wrapper_affixes.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp {
namespace {

constexpr size_t maxWrapperDepth = 6;
constexpr std::string_view probeLiteral = "\"\x1f\"";
static_assert(probeLiteral[1] == wrapperProbe);

bool nameContainsAny(llvm::StringRef name, std::initializer_list<const char *> fragments) {
  return llvm::any_of(fragments,
                      [&](const char *fragment) { return name.contains_insensitive(fragment); });
}

bool writesToBuffer(llvm::StringRef callee) {
  if (callee.contains_insensitive("fprintf") || callee == "vprintf" || callee == "vdprintf")
    return false;
  return nameContainsAny(callee, {"printf", "format"}) || callee.ends_with("cat") ||
         callee.ends_with("cpy");
}

/// Appends the variables that receive the text at `textIndex`: `buffer` in `vsnprintf(buffer, size,
/// format, ...)`, `text` in `text = format(...)`, and `vaf` in `vaf.fmt = format`.
void collectTaintedVariables(Tokens body, size_t textIndex,
                             llvm::SmallVectorImpl<std::string_view> &variables) {
  for (size_t index = textIndex; index-- > 0 && body[index].kind != ';';) {
    if (body[index].kind == '(' && skipToken(body, index) > textIndex && index > 0 &&
        writesToBuffer(body[index - 1].text)) {
      const Tokens buffer =
          sliceTokens(body, index + 1, std::min(findTopLevel(body, ',', index + 1), textIndex));
      if (const auto name = std::ranges::find(buffer, token::word, &Token::kind);
          name != buffer.end())
        variables.push_back(name->text);
    } else if (body[index].kind == '=' && getKindAt(body, index - 1) == token::word) {
      size_t object = index - 1;
      while (getKindAt(body, object - 1) == '.' && getKindAt(body, object - 2) == token::word)
        object -= 2;
      if (getKindAt(body, object - 1) != '.')
        variables.push_back(body[object].text);
    } else if (body[index].kind == '{' && getKindAt(body, index - 1) != '=') {
      break;
    }
  }
}

/// Returns `body` with a probe literal in place of `format` and of each variable that holds its
/// text.
std::vector<Token> insertProbes(Tokens body, std::string_view format) {
  llvm::SmallVector<std::string_view, 8> tainted = {format};
  llvm::SmallVector<std::string_view, 4> taintedInStatement;
  std::vector<Token> probed;
  for (size_t index = 0; index < body.size(); ++index) {
    Token current = body[index];
    current.isAtCallSite = false;
    if (current.kind == ';') {
      tainted.append(taintedInStatement);
      taintedInStatement.clear();
    }
    const char before = getKindAt(body, index - 1);
    if (current.kind == token::word && before != '.' && before != token::arrow &&
        llvm::is_contained(tainted, current.text)) {
      collectTaintedVariables(body, index, taintedInStatement);
      if (before == '&')
        probed.pop_back();
      current = {.text = probeLiteral,
                 .kind = token::string,
                 .hasLeadingSpace = true,
                 .isAtCallSite = true};
    }
    probed.push_back(current);
  }
  matchBrackets(probed);
  return probed;
}

bool hasLevelParameter(const FormatParameters &parameters) {
  return llvm::any_of(parameters.names, [](llvm::StringRef name) {
    return nameContainsAny(name, {"level", "lvl", "pri", "sever"});
  });
}

/// Returns true if `body` returns a value other than a constant.
bool returnsComputedValue(Tokens body) {
  for (size_t index = 0; index < body.size(); ++index) {
    if (!body[index].is("return"))
      continue;
    for (const Token &current : sliceTokens(body, index + 1, findTopLevel(body, ';', index + 1)))
      if (current.kind == token::word && !isUpperCaseName(current.text) && !current.is("false") &&
          !current.is("true") && !current.is("nullptr"))
        return true;
  }
  return false;
}

/// Returns true if the text around the probe is a log prefix, as in "disk driver: %s", and false if
/// it is a sentence, as in "cannot load %s".
bool hasOnlyAffixes(llvm::StringRef pattern) {
  const auto [prefix, suffix] = pattern.split(wrapperProbe);
  return !isNaturalLanguage(pattern) || (prefix.ends_with(": ") && suffix.trim().empty());
}

/// Fills `rule` from the `messages` of the probed body. Returns false if none outputs the probe.
/// `isComputation` means that the function's log messages are about its own work.
bool inferRuleFromMessages(std::span<const PendingMessage> messages,
                           const FormatParameters &parameters, const NameHint &hint,
                           bool isComputation, Rule &rule) {
  llvm::SmallVector<const PendingMessage *, 4> outputs;
  const PendingMessage *stored = nullptr;
  for (const PendingMessage &message : messages) {
    if (!message.text.pattern.contains(wrapperProbe))
      continue;
    if (message.flow == LineFlow::Stored)
      stored = stored != nullptr ? stored : &message;
    else if (hint.getWrapperLevel() || (hasOnlyAffixes(message.text.pattern) &&
                                        !(isComputation && isLogLevel(message.level.level))))
      outputs.push_back(&message);
  }
  if (outputs.empty() && stored == nullptr)
    return false;

  const auto *const logged = llvm::find_if(
      outputs, [](const PendingMessage *message) { return isLogLevel(message->level.level); });
  const PendingMessage &best = outputs.empty()           ? *stored
                               : logged == outputs.end() ? *outputs[0]
                                                         : **logged;
  rule.level = best.level.level;
  rule.flow = best.flow;
  rule.isLevelDefault = best.level.isDefault || best.origin.kind == OriginKind::CalleeName ||
                        rule.level == Level::Print || hasLevelParameter(parameters);
  if (best.dialect == Dialect::Kernel)
    rule.dialect = Dialect::Kernel;
  inferAffixes(best.text, outputs, parameters, rule);
  // A condition with a line number selects the wrapper's line, not the caller's.
  if (!best.enable.empty() && !dependsOnLine(best.enable) &&
      llvm::all_of(outputs, [&](const PendingMessage *message) {
        return std::ranges::equal(message->enable, best.enable);
      }))
    rule.enable = {parameterizeCondition(best.enable, parameters)};
  if (!best.category.empty() && llvm::all_of(outputs, [&](const PendingMessage *message) {
        return message->category == best.category;
      }))
    rule.category = {{{TemplatePiece::Kind::Text, std::string(best.category)}}};
  const auto endsLine = [&](const PendingMessage &message) {
    return &message > &best && message.text.pattern == "\n";
  };
  if (rule.flow == LineFlow::Open && llvm::any_of(messages, endsLine))
    rule.flow = LineFlow::Record;
  return true;
}

/// Returns true if the function prints its parameter as one value of a sentence of its own, as in
/// `cannot call %s on a scalar`. That statement is then the origin of the line, not the caller.
bool embedsParameter(const Rule &rule) {
  const auto isValue = [](const TemplatePiece &piece) {
    return piece.kind != TemplatePiece::Kind::Text;
  };
  const auto hasLetters = [&](const TemplatePiece &piece) {
    return !isValue(piece) && llvm::count_if(piece.text, llvm::isAlpha) > 1;
  };
  return llvm::count_if(rule.prefix, isValue) > 1 || llvm::any_of(rule.suffix, hasLetters);
}

/// Returns the rule of a function that prints its parameter `parameters.format` after a label.
std::optional<Rule> inferFixedRule(std::span<const PendingMessage> messages,
                                   const FormatParameters &parameters,
                                   const Definition &definition) {
  Rule rule = {.dialect = Dialect::Plain,
               .format = static_cast<unsigned>(parameters.format),
               .origin = {OriginKind::Definition, definition.file.path}};

  const NameHint anyLogger = {.isLogger = true};
  if (!inferRuleFromMessages(messages, parameters, anyLogger, false, rule) ||
      rule.flow == LineFlow::Stored || embedsParameter(rule))
    return std::nullopt;
  rule.dialect = Dialect::Plain;
  const LevelDecision level =
      decideWrapperLevel({.body = {rule.level, rule.isLevelDefault},
                          .name = inferNameHint(definition.getString(definition.record->name)),
                          .hasLevelParameter = hasLevelParameter(parameters),
                          .hasEnableCondition = !rule.enable.empty(),
                          .isVariadic = false});
  rule.level = level.level;
  rule.isLevelDefault = level.isDefault;
  return rule;
}

/// Returns the rule of a function that takes a format and its values.
std::optional<Rule> inferVariadicRule(std::span<const PendingMessage> messages,
                                      const FormatParameters &parameters,
                                      const Definition &definition, Tokens body) {
  const std::string_view format = parameters.names[parameters.format];
  const std::string_view name = definition.getString(definition.record->name);

  Rule rule = {.dialect = parameters.isPack ? Dialect::Guess : Dialect::OwnPrintf,
               .format = static_cast<unsigned>(parameters.format),
               .values = static_cast<unsigned>(parameters.values),
               .flow = LineFlow::Stored,
               .isLevelDefault = true,
               .origin = {OriginKind::Definition, definition.file.path}};
  const NameHint hint = inferNameHint(name);
  // Without a printing word in its name or its parameter's, the function takes a list of strings.
  const bool takesFormat = hint.getWrapperLevel() || hint.isPrinter || hint.isFormatter ||
                           nameContainsAny(format, {"fmt", "form", "msg", "mess", "text", "str"}) ||
                           format.size() <= 2;
  const bool isComputation = !hint.getWrapperLevel() && returnsComputedValue(body);
  if (hint.isComparison ||
      (!(takesFormat && inferRuleFromMessages(messages, parameters, hint, isComputation, rule)) &&
       !(hint.getWrapperLevel() && !parameters.isPack)))
    return std::nullopt;
  const LevelDecision level =
      decideWrapperLevel({.body = {rule.level, rule.isLevelDefault},
                          .name = hint,
                          .hasLevelParameter = hasLevelParameter(parameters),
                          .hasEnableCondition = !rule.enable.empty()});
  if (hint.isFormatter)
    rule.flow = LineFlow::Stored;
  else if (hint.isLogger && rule.flow == LineFlow::Stored)
    rule.flow = LineFlow::Open;
  rule.level = level.level;
  rule.isLevelDefault = level.isDefault && !(isComputation && rule.flow == LineFlow::Stored);
  return rule;
}

WrapperSummary analyzeWrapper(const ExtractionState &caller, const Definition &definition,
                              CodeVisitor visit) {
  std::vector<Token> tokens;
  tokenize(definition.getString(definition.record->text), LexerMode::Code, tokens);
  if (tokens.empty())
    return {};
  const Tokens parameterList = getBracketContents(tokens, 0);
  const std::optional<FormatParameters> variadic = findFormatParameters(parameterList);
  const std::vector<FormatParameters> candidates =
      variadic ? std::vector{*variadic} : findMessageParameters(parameterList);

  SymbolCache &cache = caller.getSymbolCache();
  FileScope scope(cache, definition.file, cache.getSortedDefinitions(definition.file));
  ExtractionState state;
  state.beginFile(scope);
  state.stack.wrappers = caller.stack.wrappers;
  state.stack.wrappers.push_back(definition.record);
  state.stack.isInFixedWrapper = !variadic;
  state.budget.inheritDepth(caller.budget);
  WrapperSummary summary;
  for (const FormatParameters &parameters : candidates) {
    const std::vector<Token> body = insertProbes(Tokens(tokens).subspan(skipToken(tokens, 0)),
                                                 parameters.names[parameters.format]);
    state.beginStatement(definition.record->line, definition.getString(definition.record->name),
                         body.size());
    visit(state, body, {});
    const std::span<const PendingMessage> messages = state.messages.getFrom(0);
    if (std::optional<Rule> rule = variadic
                                       ? inferVariadicRule(messages, parameters, definition, body)
                                       : inferFixedRule(messages, parameters, definition))
      summary.rules.push_back(std::move(*rule));
    if (!variadic)
      summary.fixedParameterCount = parameters.names.size();
  }
  summary.names = std::move(scope.getDependencies());
  summary.hasCycle = state.stack.hasCycle;
  return summary;
}

} // namespace

const WrapperSummary *getWrapperSummary(ExtractionState &state, const Definition &definition,
                                        CodeVisitor visit) {
  ExpansionStack &stack = state.stack;
  const bool isNested = !stack.wrappers.empty();
  if (llvm::is_contained(stack.wrappers, definition.record) ||
      stack.wrappers.size() >= maxWrapperDepth) {
    stack.hasCycle = true;
    return nullptr;
  }
  const WrapperSummary *summary = state.getSymbolCache().getWrapperSlot(definition).get();
  if (summary == nullptr || (isNested && summary->hasCycle)) {
    auto analyzed = std::make_unique<WrapperSummary>(analyzeWrapper(state, definition, visit));
    llvm::sort(analyzed->names);
    analyzed->names.erase(llvm::unique(analyzed->names), analyzed->names.end());
    summary = analyzed.get();
    if (isNested && summary->hasCycle)
      state.callees.provisionalWrappers.push_back(std::move(analyzed));
    else
      state.getSymbolCache().getWrapperSlot(definition) = std::move(analyzed);
  }
  stack.hasCycle |= isNested && summary->hasCycle;
  if (state.callees.usedWrappers.insert(summary).second)
    llvm::append_range(state.scope->getDependencies(), summary->names);
  return summary;
}

} // namespace tracelsp
