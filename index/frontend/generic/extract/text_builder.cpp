#include "index/frontend/generic/extract/text_builder.h"

#include "index/frontend/generic/exported_names.h"
#include "index/frontend/generic/extract/text_variables.h"
#include "index/frontend/generic/extract/whitespace.h"
#include "index/support/string_search.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <utility>

namespace tracelsp::generic {
namespace {

constexpr unsigned maxTextDepth = 16;
/// A longer text is not substituted for a variable, so that its uses cost no more than it does.
constexpr size_t maxVariableTextBytes = 4096;

/// Returns the value for `field`: positional, a keyword argument, or an entry of a dictionary.
Expression findFieldValue(const FormatField &field, std::span<const Expression> values,
                          Expression use) {
  if (field.name.empty()) {
    const auto spread =
        std::ranges::find_if(values, [](Expression value) { return value.is(NodeKind::Spread); });
    const size_t index = std::min<size_t>(field.valueIndex, spread - values.begin());
    if (index >= values.size())
      return {};
    return values[index].is(NodeKind::Keyword) ? values[index].getFirstChild() : values[index];
  }
  ExpressionList entries;
  if (values.size() == 1 && values.front().is(NodeKind::Object))
    appendArguments(values.front().getFirstChild(), entries);
  const Expression keyword = findKeyword(entries.empty() ? values : entries, field.name);
  return keyword ? keyword : findWrapperVariable(use, field.name);
}

/// Returns the text that the root `appended` adds: the right side of `+=`, or the argument of
/// `push_str`.
Expression getAppendedValue(const Frame &frame, const Root &appended) {
  const Expression value = Expression::fromRoot(frame, appended);
  const Expression argument = value.is(NodeKind::Call) && value.getText().starts_with("push")
                                  ? CallExpression(value).getPositional(0)
                                  : Expression();
  return argument ? argument : value;
}

/// Records in `text` that `values` do not fit `format`, if that is certain.
void checkValueCount(const MessageText &format, const SplitFormat &split,
                     std::span<const Expression> values, Language language, MessageText &text) {
  const auto passedCount = static_cast<uint32_t>(
      std::ranges::count_if(values, [](Expression value) { return !value.is(NodeKind::Keyword); }));
  const bool mayExpand = std::ranges::any_of(values, [&](Expression value) {
    return value.is(NodeKind::Spread) || value.is(NodeKind::Object) ||
           (value.is(NodeKind::Keyword) && language != Language::Python);
  });
  // A Go call may return several results, and a Java array may hold all the values.
  const bool mayHoldSeveral = passedCount == 1 && split.valueCount > 1 &&
                              (language == Language::Go ? values.front().is(NodeKind::Call)
                                                        : language == Language::Java &&
                                                              !values.front().is(NodeKind::String));
  if (split.isSequential && format.placeholders.empty() && !mayExpand && !mayHoldSeveral &&
      passedCount != split.valueCount)
    text.argumentCounts = {split.valueCount, passedCount};
}

/// Replaces each choice of `pattern` from `start` on with an `any` placeholder.
void replaceChoicesWithPlaceholders(std::string &pattern, size_t start) {
  size_t end = start;
  bool isInChoice = false;
  for (const char byte : std::string_view(pattern).substr(start)) {
    if (!isInChoice)
      pattern[end++] = byte == marker::choiceOpen ? marker::any : byte;
    isInChoice = byte == marker::choiceOpen || (isInChoice && byte != marker::choiceClose);
  }
  pattern.resize(end);
}

} // namespace

size_t TextBuilder::selectBranch(size_t branchCount) {
  branchCount_ = std::max(branchCount_, branchCount);
  return std::min(branchIndex_, branchCount - 1);
}

bool TextBuilder::appendText(Expression expression, VariableScope scope, MessageText &text) {
  expression = substituteVariable(expression);
  if (!expression || remainingStepCount_ == 0 || depth_ == maxTextDepth)
    return false;
  --remainingStepCount_;
  ++depth_;
  const bool hasText = appendNode(expression, scope, text);
  --depth_;
  if (hasText)
    text.usedNodes.push_back(expression.node);
  return hasText;
}

bool TextBuilder::appendNode(Expression expression, VariableScope scope, MessageText &text) {
  switch (expression.node->kind) {
  case NodeKind::String: {
    const size_t start = text.pattern.size();
    text.addLiteral(expression.getText());
    context_.translations.translateSuffix(text.pattern, start);
    return true;
  }
  case NodeKind::Concatenation:
    return appendConcatenation(expression, text);
  case NodeKind::Percent:
    return appendPercent(expression, text);
  case NodeKind::Name:
  case NodeKind::Member:
    return scope != VariableScope::None && appendVariable(expression, scope, text);
  case NodeKind::Call:
    return appendValueCall(CallExpression(expression), scope, text);
  default:
    return false;
  }
}

void TextBuilder::appendTextOrValue(Expression expression, VariableScope scope, MessageText &text) {
  if (!appendText(expression, scope, text))
    appendValue(expression, {.marker = marker::any, .printsVerbatim = true}, text);
}

void TextBuilder::appendValue(Expression value, const FormatField &field, MessageText &text) {
  value = substituteVariable(value);
  if (MessageText padded; value.is(NodeKind::String) && hasOnlyWidth(field.text) &&
                          appendText(value, VariableScope::None, padded)) {
    padToWidth(field.text, padded.pattern);
    text.append(padded);
  } else if (!field.printsVerbatim || !value.is(NodeKind::Conditional) ||
             !appendChoice(value, text)) {
    text.addPlaceholder(field.marker, value.formatSource().append(field.accessor), field.text);
  }
}

bool TextBuilder::appendChoice(Expression conditional, MessageText &text) {
  const Expression first = conditional.getFirstChild();
  const Expression second = first.getNextSibling();
  if (!first.is(NodeKind::String) || !second.is(NodeKind::String) ||
      first.getText().contains('\n') || second.getText().contains('\n'))
    return false;
  text.addPlaceholder(marker::choiceOpen, conditional.formatSource(), {});
  text.pattern.append(first.getText()).append(1, marker::choiceOr);
  text.pattern.append(second.getText()).append(1, marker::choiceClose);
  text.usedNodes.append({first.node, second.node});
  return true;
}

bool TextBuilder::appendConcatenation(Expression concatenation, MessageText &text) {
  MessageText joined;
  bool isString = false;
  for (Expression part = concatenation.getFirstChild(); part; part = part.getNextSibling()) {
    const bool isInterpolation = part.is(NodeKind::Interpolation);
    const Expression value = isInterpolation ? part.getFirstChild() : part;
    const std::string_view spec = isInterpolation ? part.getText() : std::string_view();
    isString |= isInterpolation;
    if (spec.empty() &&
        appendText(value, isInterpolation ? VariableScope::None : VariableScope::Constants, joined))
      isString = true;
    else
      appendValue(value, {.text = spec, .marker = marker::any, .printsVerbatim = spec.empty()},
                  joined);
  }
  if (isString)
    text.append(joined);
  return isString;
}

bool TextBuilder::appendPercent(Expression percent, MessageText &text) {
  MessageText format;
  if (!appendText(percent.getFirstChild(), VariableScope::All, format))
    return false;
  const Expression operand = percent.getFirstChild().getNextSibling();
  ExpressionList values;
  if (operand.is(NodeKind::List))
    appendArguments(operand.getFirstChild(), values);
  else
    appendArgument(operand, values);
  const SplitFormat split = appendFormatted(format, Dialect::Printf, values, percent, text);
  if (operand.is(NodeKind::List) &&
      percent.frame->unit->getString(operand.node->source).starts_with('('))
    checkValueCount(format, split, values, context_.syntax.language, text);
  return true;
}

bool TextBuilder::appendVariable(Expression variable, VariableScope scope, MessageText &text) {
  const bool isConstantName = variable.getText().size() > 1 && isUpperCaseName(variable.getText());
  if (!isConstantName && scope != VariableScope::All)
    return false;
  const bool mayBeInFile = variable.is(NodeKind::Name) || variable.getFirstChild().isSelf();
  const auto texts =
      mayBeInFile ? findVariableTexts(variable) : llvm::SmallVector<VariableText, 2>();
  if (texts.empty())
    return appendForeignConstant(variable, text);

  const auto [assignment, appended] = texts[selectBranch(texts.size())];
  const Expression value = Expression::fromRoot(*variable.frame, *assignment);
  MessageText assigned;
  if (value.node->text.size > maxVariableTextBytes ||
      !appendText(value, VariableScope::Constants, assigned) ||
      assigned.pattern.size() > maxVariableTextBytes)
    return false;
  if (appended != nullptr)
    appendTextOrValue(getAppendedValue(*variable.frame, *appended), VariableScope::Constants,
                      assigned);
  // A constant stays a message where it is defined, because other files may use it too.
  if (assignment->function == noFunction) {
    assigned.usedNodes.clear();
    assigned.argumentCounts = {};
  }
  if (scope == VariableScope::All && assigned.location.line == 0 && variable.frame->call == nullptr)
    assigned.location = {context_.file.path, value.node->start.position.line};
  text.append(assigned);
  return true;
}

bool TextBuilder::appendForeignConstant(Expression variable, MessageText &text) {
  const std::string_view name = variable.getText();
  const bool isUpperCase = isUpperCaseName(name);
  const bool isMember = variable.is(NodeKind::Member);
  // Outside Go, whose constants have any spelling, another name is nearly always a variable.
  if (!isUpperCase && context_.syntax.language != Language::Go)
    return false;
  std::vector<Definition> found = context_.findDefinitions(name, DefinitionKind::Constant);
  const bool isUnique = isUpperCase && found.size() == 1;
  std::erase_if(found, [&](const Definition &constant) {
    return !isUnique &&
           (isMember ? !FileContext::isQualifierOf(variable.getFirstChild().getText(), constant)
                     : isUpperCase || constant.file == context_.file ||
                           getDirectory(constant.file.path) != getDirectory(context_.file.path));
  });
  if (found.empty())
    return false;
  const Definition &constant = found.front();
  text.addLiteral(constant.getString(constant.record->text).substr(1));
  if (text.location.line == 0)
    text.location = {constant.file.path, constant.record->line};
  return true;
}

bool TextBuilder::appendValueCall(const CallExpression &call, VariableScope scope,
                                  MessageText &text) {
  const auto rules = context_.findRules(call, RuleKind::Value);
  if (rules.empty())
    return context_.syntax.formats.hasCatalogKeys &&
           (appendCatalogEntry(call, text) ||
            (scope == VariableScope::All && appendMissingKey(call, text)));
  const Rule &rule = *rules.front()->rule;
  MessageText result;
  if (rules.front()->isMember) {
    // The receiver is the format, as in `"...".format(value)`.
    MessageText format;
    if ((rule.dialect == Dialect::Plain && !call.arguments.empty()) ||
        !appendText(call.receiver, call.arguments.empty() ? scope : VariableScope::All, format))
      return false;
    const SplitFormat split =
        appendFormatted(format, rule.dialect, call.arguments, call.expression, result);
    if (rule.dialect != Dialect::Plain)
      checkValueCount(format, split, call.arguments, context_.syntax.language, result);
  } else if (const size_t index = findFormatIndex(call, rule); index < call.arguments.size()) {
    appendCall(call, rule, index, call.arguments[index], result);
  }
  removeWhitespace(call.callee, result.pattern);
  if (result.hasLiteral)
    text.append(result);
  return result.hasLiteral;
}

bool TextBuilder::appendCatalogEntry(const CallExpression &call, MessageText &text) {
  for (const auto &[index, key] : llvm::enumerate(call.arguments)) {
    if (!key.is(NodeKind::String) || !isCatalogKey(key.getText()))
      continue;
    const std::span<const Definition> entries =
        context_.translations.selectEntries(context_.findCatalogEntries(key.getText()));
    if (entries.empty() || entries.back().record->kind != DefinitionKind::CatalogText)
      continue;
    const Definition &entry = entries.back();
    MessageText format = {.usedNodes = {key.node},
                          .location = {entry.file.path, entry.record->line}};
    format.addLiteral(entry.getString(entry.record->text));
    std::erase_if(format.pattern, [](char byte) { return byte == '\0' || isMarker(byte); });
    // Without values, the caller gets the entry as it is and may format it.
    const std::span<const Expression> values = call.getArgumentsAfter(index);
    appendFormatted(format,
                    values.empty() ? Dialect::Plain
                    : entry.record->dialect == CatalogDialect::MessageFormat
                        ? Dialect::MessageFormat
                        : Dialect::Guess,
                    values, call.expression, text);
    return true;
  }
  return false;
}

/// A bundle that lacks a key usually returns the key itself.
bool TextBuilder::appendMissingKey(const CallExpression &call, MessageText &text) {
  const Expression key = call.getPositional(0);
  return key.is(NodeKind::String) && isCatalogKey(key.getText()) &&
         context_.isBundleLookup(call.receiver.getText(), call.callee) &&
         appendText(key, VariableScope::None, text);
}

SplitFormat TextBuilder::appendFormatted(const MessageText &format, Dialect dialect,
                                         std::span<const Expression> values, Expression use,
                                         MessageText &text) {
  ExpressionList elements;
  if (context_.syntax.expressions.hasTypeBeforeName && !values.empty() &&
      values.front().is(NodeKind::List)) {
    appendArguments(values.front().getFirstChild(), elements);
    values = elements;
  }
  SplitFormat split = splitFormatFields(format.pattern, dialect, context_.syntax.formats);
  const size_t start = text.pattern.size();
  bool isInChoice = false;
  bool hasFieldInChoice = false;
  text.mergeSources(format);
  llvm::StringRef entries = format.placeholders;
  for (const FormatField &field : split.fields) {
    if (field.marker == '\0') {
      const auto placeholderCount = std::ranges::count_if(field.text, startsPlaceholder);
      for (auto count = 2 * placeholderCount; count > 0; --count) {
        text.placeholders.append(entries.split('\0').first).push_back('\0');
        entries = entries.split('\0').second;
      }
      text.pattern += field.text;
      text.hasLiteral |= std::cmp_less(placeholderCount, field.text.size());
      for (const char byte : field.text)
        isInChoice = byte == marker::choiceOpen || (isInChoice && byte != marker::choiceClose);
    } else if (isInChoice) {
      hasFieldInChoice = true;
    } else if (const Expression value = findFieldValue(field, values, use); !value) {
      text.addPlaceholder(field.marker,
                          field.name.empty() ? std::string(field.text)
                                             : std::string(field.name).append(field.accessor),
                          field.text);
    } else if (!field.printsVerbatim || !appendText(value, VariableScope::None, text)) {
      appendValue(value, field, text);
    }
  }
  // An option is literal text, so it cannot hold a placeholder.
  if (hasFieldInChoice)
    replaceChoicesWithPlaceholders(text.pattern, start);
  return split;
}

size_t TextBuilder::findFormatIndex(const CallExpression &call, const Rule &rule) {
  const ExpressionList &arguments = call.arguments;
  if (!rule.key.empty()) {
    for (size_t index = 0; index + 1 < arguments.size(); ++index)
      if (arguments[index].is(NodeKind::String) && arguments[index].getText() == rule.key)
        return index + 1;
    return arguments.size();
  }
  if (rule.format != noArgument || rule.dialect == Dialect::Joined)
    return call.findPosition(rule.format == noArgument ? 0 : rule.format);
  size_t fallback = arguments.size();
  for (const auto &[index, argument] : llvm::enumerate(arguments)) {
    if (argument.is(NodeKind::Keyword) || argument.is(NodeKind::Object) ||
        index == rule.levelArgument)
      continue;
    if (MessageText ignored;
        argument.is(NodeKind::String) || appendText(argument, VariableScope::All, ignored))
      return index;
    fallback = std::min(fallback, index);
  }
  // The format of a macro is a literal, so its other arguments are fields.
  return call.callee.ends_with('!') && rule.hasFields && fallback < arguments.size() &&
                 !arguments[fallback].is(NodeKind::Spread)
             ? arguments.size()
             : fallback;
}

void TextBuilder::appendTemplate(const TextTemplate &pieces, const CallExpression &call,
                                 MessageText &text) {
  for (const TemplatePiece &piece : pieces) {
    if (piece.kind == TemplatePiece::Kind::Text)
      text.pattern += piece.text;
    else if (piece.kind == TemplatePiece::Kind::Name)
      text.addPlaceholder(marker::any, piece.text, {});
    else if (const Expression argument = call.getPositional(piece.argument);
             argument.is(NodeKind::String) && !piece.spec.empty())
      appendValue(argument, {.text = piece.spec, .marker = marker::any}, text);
    else if (argument)
      appendTextOrValue(argument, VariableScope::All, text);
  }
}

ExpressionList TextBuilder::appendCall(const CallExpression &call, const Rule &rule,
                                       size_t formatIndex, Expression format, MessageText &text) {
  const std::span<const Expression> values = call.getArgumentsAfter(
      rule.values == noArgument ? formatIndex : call.findPosition(rule.values) - 1);
  const bool hasValues = std::ranges::any_of(values, [&](Expression value) {
    return !value.is(NodeKind::Keyword) || rule.dialect == Dialect::Braces;
  });
  const bool isMacro = call.callee.ends_with('!');
  const bool skipsFormat =
      !hasValues && rule.kind == RuleKind::Call && !isMacro &&
      (rule.dialect == Dialect::Guess || context_.syntax.formats.skipsFormatWithoutValues);
  const Dialect dialect = skipsFormat                                 ? Dialect::Plain
                          : isMacro && rule.dialect == Dialect::Guess ? Dialect::Braces
                                                                      : rule.dialect;
  appendTemplate(rule.prefix, call, text);
  MessageText formatText;
  appendTextOrValue(format, VariableScope::All, formatText);
  const SplitFormat split = appendFormatted(formatText, dialect, values, call.expression, text);

  ExpressionList unused(std::span(call.arguments).first(formatIndex).begin(),
                        std::span(call.arguments).first(formatIndex).end());
  // A logger of unknown type may take further arguments, and a Java logger takes an exception.
  const bool mayTakeSurplus = dialect == Dialect::Guess &&
                              (context_.syntax.language == Language::Java || !split.hasField());
  if (rule.origin.kind != OriginKind::CalleeName && !rule.isSpaced && dialect != Dialect::Plain &&
      dialect != Dialect::Joined && !(mayTakeSurplus && values.size() > split.valueCount))
    checkValueCount(formatText, split, values, context_.syntax.language, text);
  const Expression separator = findKeyword(values, "sep");
  const bool joinsValues = rule.dialect == Dialect::Joined || rule.isSpaced;
  bool followsNonString = format.node->isNonString;
  for (const Expression value : values.subspan(std::min<size_t>(split.valueCount, values.size()))) {
    if (value.is(NodeKind::Keyword) && isMacro)
      continue;
    if (!joinsValues || value.is(NodeKind::Keyword) ||
        (rule.hasFields && value.is(NodeKind::Object))) {
      unused.push_back(value);
      continue;
    }
    // A spread may be empty, and then prints no separator.
    const bool isBetweenNonStrings =
        std::exchange(followsNonString, bool{value.node->isNonString}) && value.node->isNonString;
    if ((rule.isSpaced || isBetweenNonStrings) && !value.is(NodeKind::Spread))
      text.pattern += separator.is(NodeKind::String) ? separator.getText() : " ";
    appendTextOrValue(value, VariableScope::None, text);
  }
  appendTemplate(rule.suffix, call, text);
  return unused;
}

} // namespace tracelsp::generic
