#include "index/frontend/c/extract/pattern_builder.h"

#include "index/frontend/c/extract/argument_counts.h"
#include "index/frontend/c/extract/argument_expansion.h"
#include "index/rules/format_parser.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace tracelsp {
namespace {

constexpr size_t maxBranchCount = 32;

/// Returns the output of `expression` if it is a standard stream manipulator.
std::optional<std::string_view> getManipulatorText(Tokens expression) {
  const bool isQualified = getKindAt(expression, 1) == token::scope;
  const size_t index = isQualified ? 2 : 0;
  if (getKindAt(expression, index) != token::word ||
      (index + 1 < expression.size() && getKindAt(expression, index + 1) != '('))
    return std::nullopt;
  if (expression[index].text == "endl")
    return "\n";
  const bool isSilent = llvm::StringSwitch<bool>(expression[index].text)
                            .Cases({"setw", "setfill", "setprecision", "flush"}, true)
                            .Cases({"hex", "dec", "oct", "fixed", "scientific"}, isQualified)
                            .Cases({"left", "right", "boolalpha", "showbase"}, isQualified)
                            .Default(false);
  return isSilent ? std::optional<std::string_view>("") : std::nullopt;
}

/// Removes trailing `.str()` and `.c_str()` calls, which only change the type.
Tokens stripConversions(Tokens expression) {
  for (expression = stripParentheses(expression); expression.size() > 4;) {
    const Tokens tail = expression.last(4);
    if (tail[0].kind != '.' || !(tail[1].is("str") || tail[1].is("c_str")) || tail[3].kind != ')')
      break;
    expression = stripParentheses(expression.first(expression.size() - 4));
  }
  return expression;
}

/// Returns true if `expression` is one identifier that may be a string macro or `__func__`.
bool mayNameString(Tokens expression) {
  return expression.size() == 1 && expression[0].kind == token::word &&
         ((expression[0].text.size() > 2 && isUpperCaseName(expression[0].text)) ||
          expression[0].text == "__func__");
}

/// Returns the index of the callee if `expression` starts with a possibly qualified call.
std::optional<size_t> findLeadingCallee(Tokens expression) {
  size_t index = 0;
  while (getKindAt(expression, index + 1) == token::scope)
    index += 2;
  if (getKindAt(expression, index) != token::word || getKindAt(expression, index + 1) != '(')
    return std::nullopt;
  return index;
}

} // namespace

bool isArgCall(Tokens tokens, size_t index) {
  return getKindAt(tokens, index) == '.' && getKindAt(tokens, index + 2) == '(' &&
         tokens[index + 1].is("arg");
}

void appendBranches(Tokens expression, llvm::SmallVectorImpl<Tokens> &branches) {
  llvm::SmallVector<Tokens, 4> pending = {expression};
  for (size_t splits = 0; !pending.empty(); ++splits) {
    const Tokens tokens = stripParentheses(pending.pop_back_val());
    const size_t question = findTopLevel(tokens, '?');
    size_t colon = question;
    for (unsigned depth = 0; colon < tokens.size(); colon = skipToken(tokens, colon)) {
      depth += tokens[colon].kind == '?' ? 1 : 0;
      if (tokens[colon].kind == ':' && --depth == 0)
        break;
    }
    if (colon >= tokens.size() || splits >= 2 * maxBranchCount) {
      branches.push_back(tokens);
      continue;
    }
    pending.push_back(tokens.subspan(colon + 1));
    pending.push_back(sliceTokens(tokens, question + 1, colon));
  }
}

void PatternBuilder::appendOperand(Tokens expression, std::string_view spec) {
  const RecursionGuard recursion(state_.budget);
  expression = stripParentheses(expression);
  if (expression.empty())
    return;
  if (!recursion.isTooDeep()) {
    if (!hasString(expression) &&
        getKindAt(expression, expression.size() - 1) != token::character) {
      if (mayNameString(expression) && appendLiteralText(expression))
        return;
      if (const auto text = spec.empty() ? getManipulatorText(expression) : std::nullopt) {
        text_.pattern += *text;
        return;
      }
    } else if (const Tokens value = stripConversions(expression);
               appendChoice(value, spec) || appendValueCall(value) || appendChainedFormat(value) ||
               appendLiteralText(value) || appendJoinedTerms(value, '+')) {
      return;
    }
  }
  text_.addPlaceholder(marker::any, expression, spec);
}

bool PatternBuilder::appendLiteralText(Tokens expression) {
  if (expression.size() == 1 && expression[0].kind == token::character) {
    decodeLiteral(expression[0].text, text_.pattern);
    return true;
  }
  Concatenation text;
  if (!concatenate(state_, expression, context_, text))
    return text.level != nullptr && text.text.empty();
  appendConversions(text, {}, Dialect::Plain);
  return true;
}

bool PatternBuilder::appendChoice(Tokens expression, std::string_view spec) {
  if (findTopLevel(expression, '?') == expression.size())
    return false;
  llvm::SmallVector<Tokens, 4> branches;
  appendBranches(expression, branches);
  const size_t claimedCount = state_.literals.getCount();
  PatternText choices;
  PatternBuilder builder(state_, context_, choices);
  for (const Tokens &arm : branches) {
    if (&arm != branches.begin())
      choices.pattern += marker::choiceOr;
    if (!builder.appendLiteralText(arm) || !choices.placeholders.empty()) {
      state_.literals.truncate(claimedCount);
      text_.addPlaceholder(marker::any, expression, spec);
      return true;
    }
  }
  usesCallSite_ |= builder.usesCallSite_;
  text_.addChoice(choices.pattern, expression, spec);
  return true;
}

bool PatternBuilder::appendJoinedTerms(Tokens expression, char operatorKind) {
  llvm::SmallVector<Tokens, 8> terms;
  for (size_t start = 0; start < expression.size();) {
    const size_t end = findTopLevel(expression, operatorKind, start);
    terms.push_back(sliceTokens(expression, start, end));
    start = end + 1;
  }
  if (terms.size() < 2 || !hasString(expression) ||
      llvm::any_of(terms, std::mem_fn(&Tokens::empty)))
    return false;
  for (const Tokens term : terms)
    appendOperand(term);
  return true;
}

/// Returns the dialect of a callee without a rule if it is named like a formatter, or if its first
/// argument is a format that consumes exactly the other arguments.
std::optional<Dialect> PatternBuilder::guessFormatterDialect(const CallSyntax &call,
                                                             unsigned formatIndex) const {
  const NameHint &hint = call.symbol->hint;
  if (hint.isFormatter)
    return Dialect::Guess;
  if (formatIndex != 0 || call.arguments.size() < 2 || hint.getWrapperLevel() ||
      hint.isComparison || isUpperCaseName(call.symbol->text))
    return std::nullopt;
  std::string text;
  for (const Token &current : call.arguments[0])
    if (current.kind == token::string)
      decodeLiteral(current.text, text);
  llvm::SmallVector<FormatPiece, 16> pieces;
  if (!text.contains(' ') ||
      splitFormat(text, Dialect::Guess, 0, pieces) + 1 != call.arguments.size())
    return std::nullopt;
  return Dialect::Guess;
}

bool PatternBuilder::appendValueCall(Tokens expression) {
  const std::optional<size_t> callee = findLeadingCallee(expression);
  if (!callee || skipToken(expression, *callee + 1) != expression.size())
    return false;
  const CallSyntax call(state_.getSymbolCache(), expression, *callee);
  const Rule *rule = call.symbol->rules.empty()
                         ? nullptr
                         : resolveCallee(state_, call, CalleeUsage::AsValue, context_).rule;
  if (rule != nullptr && rule->plural != noArgument)
    return false;
  if (rule != nullptr && rule->dialect == Dialect::Joined)
    return appendFormat(call.getArgument(0),
                        std::span(call.arguments).subspan(call.arguments.empty() ? 0 : 1),
                        rule->dialect);
  const unsigned formatIndex = rule == nullptr || rule->format == noArgument
                                   ? findFirstTextArgument(call.arguments)
                                   : rule->format;
  if (formatIndex >= call.arguments.size())
    return false;
  const std::optional<Dialect> dialect =
      rule != nullptr ? rule->dialect : guessFormatterDialect(call, formatIndex);
  if (!dialect || !appendFormat(call.arguments[formatIndex],
                                std::span(call.arguments).subspan(formatIndex + 1), *dialect))
    return false;
  if (rule == nullptr)
    state_.literals.claim(*call.nameToken);
  return true;
}

/// Appends `name("%1 of %2").arg(a).arg(b)` or `format("%1% of %2%") % a % b`.
bool PatternBuilder::appendChainedFormat(Tokens expression) {
  const std::optional<size_t> callee = findLeadingCallee(expression);
  if (!callee)
    return false;
  ArgumentList values;
  size_t index = skipToken(expression, *callee + 1);
  const bool usesOperator = getKindAt(expression, index) == '%' && expression[*callee].is("format");
  while (usesOperator && index < expression.size()) {
    const size_t end = findTopLevel(expression, '%', index + 1);
    values.push_back(sliceTokens(expression, index + 1, end));
    index = end;
  }
  for (; isArgCall(expression, index); index = skipToken(expression, index + 2)) {
    const size_t first = values.size();
    splitAtCommas(getBracketContents(expression, index + 2), values);
    // A number after the value is a field width.
    if (values.size() > first + 1 &&
        llvm::any_of(values[first + 1],
                     [](const Token &current) { return current.kind == token::number; }) &&
        values[first + 1].size() <= 2)
      values.truncate(first + 1);
  }
  const Tokens arguments = getBracketContents(expression, *callee + 1);
  Concatenation text;
  if (values.empty() || index != expression.size() ||
      !concatenate(state_, arguments.first(findTopLevel(arguments, ',')), context_, text))
    return false;
  const bool isPrintf = usesOperator && !text.text.contains("%1%");
  appendConversions(text, values, isPrintf ? Dialect::Printf : Dialect::Numbered);
  return true;
}

/// Appends a format that is the only argument of an unknown function, such as `translate("text")`.
bool PatternBuilder::appendTranslatedFormat(Tokens format, std::span<const Tokens> values,
                                            Dialect dialect) {
  const std::optional<size_t> callee = findLeadingCallee(format);
  if (!callee || skipToken(format, *callee + 1) != format.size())
    return false;
  const Tokens argument = getBracketContents(format, *callee + 1);
  const NameHint &hint = state_.getSymbol(format[*callee].text).hint;
  return getKindAt(argument, 0) == token::string && isNaturalLanguage(argument[0].text) &&
         findTopLevel(argument, ',') == argument.size() && !hint.getWrapperLevel() &&
         !hint.isPrinter && !hint.isNonPrinting && !hint.isFormatter &&
         state_.getSymbol(format[*callee].text).rules.empty() &&
         appendFormat(argument, values, dialect);
}

/// Some macros pass the whole argument list, format included, through another macro that selects
/// the values. If one of `values` is such a list, returns `values` with the arguments of the call
/// site bound to the conversions of its own literal. Otherwise returns no values.
ArgumentList PatternBuilder::bindCallerValues(const Concatenation &format,
                                              std::span<const FormatPiece> pieces,
                                              std::span<const Tokens> values) const {
  const std::span<const Tokens> arguments = context_.expansion.arguments;
  const auto callerFormat = llvm::find_if(arguments, hasString);
  if (callerFormat == arguments.end())
    return {};
  const char *literal = std::ranges::find(*callerFormat, token::string, &Token::kind)->text.data();
  const auto list = llvm::find_if(values, [&](Tokens value) {
    return llvm::any_of(value,
                        [&](const Token &current) { return current.text.data() == literal; });
  });
  if (list == values.end())
    return {};
  ArgumentList bound(values.begin(), list);
  size_t prefixValueCount = 0;
  for (const FormatPiece &piece : pieces)
    if (piece.argument != noArgument &&
        static_cast<size_t>(piece.text.data() - format.text.data()) < format.callSiteStart)
      prefixValueCount = piece.argument + 1;
  bound.resize(prefixValueCount);
  bound.append(callerFormat + 1, arguments.end());
  return bound;
}

bool PatternBuilder::appendFormat(Tokens format, std::span<const Tokens> values, Dialect dialect) {
  if (dialect == Dialect::Joined) {
    if (!hasString(format) && llvm::none_of(values, hasString))
      return false;
    appendOperand(format);
    for (const Tokens value : values)
      appendOperand(value);
    return true;
  }
  Concatenation text;
  if (concatenate(state_, format, context_, text)) {
    level_ = text.level;
    if (dialect == Dialect::Printf || dialect == Dialect::Kernel || dialect == Dialect::OwnPrintf)
      text.text.resize(std::min(text.text.size(), text.nulOffset));
    // In `fail("no field ", name, " in ", type)`, the callee concatenates its arguments.
    if (dialect == Dialect::Guess && !values.empty() && guessDialect(text.text) == Dialect::Plain &&
        llvm::StringRef(" '\"`(").contains(getByteAt(text.text, text.text.size() - 1))) {
      appendConversions(text, {}, Dialect::Plain);
      for (const Tokens value : values)
        appendOperand(value);
      return true;
    }
    if (text.extraValues.empty()) {
      appendConversions(text, values, dialect);
      return true;
    }
    text.extraValues.append(values.begin(), values.end());
    appendConversions(text, text.extraValues, dialect);
    return true;
  }
  const RecursionGuard recursion(state_.budget);
  format = stripConversions(format);
  // In `LOG_WARN(logger, "lost " << n)`, the macro supplies the stream.
  if (dialect == Dialect::Guess && getKindAt(format, 0) == token::string &&
      !recursion.isTooDeep() && appendJoinedTerms(format, token::shift))
    return true;
  return !recursion.isTooDeep() && hasString(format) &&
         (appendTranslatedFormat(format, values, dialect) || appendValueCall(format) ||
          appendChainedFormat(format) || appendJoinedTerms(format, '+'));
}

void PatternBuilder::appendConversions(const Concatenation &format, std::span<const Tokens> values,
                                       Dialect dialect) {
  usesCallSite_ |= format.usesCallSite();
  llvm::SmallVector<FormatPiece, 16> pieces;
  const unsigned consumedCount = splitFormat(format.text, dialect, 0, pieces);
  ArgumentList spread;
  if (values.size() < consumedCount)
    spread = bindCallerValues(format, pieces, values);
  if (values.size() != consumedCount && spread.empty() && format.usesCallSite())
    if (const ArgumentCounts counts = countArguments(state_, format, values, dialect);
        counts.consumed != counts.passed)
      text_.argumentCounts = counts;
  if (values.size() < consumedCount) {
    if (spread.empty())
      spread = spreadValues(state_, values, consumedCount);
    values = spread;
  }
  // Surplus values belong to the unknown macros if they divide evenly among them.
  const auto isGap = [](const FormatPiece &piece) { return piece.kind == FormatPiece::Kind::Gap; };
  if (const size_t gaps = format.gaps.empty() ? 0 : llvm::count_if(pieces, isGap);
      gaps > 0 && values.size() > consumedCount) {
    if ((values.size() - consumedCount) % gaps == 0)
      splitFormat(format.text, dialect, (values.size() - consumedCount) / gaps, pieces);
    else
      values = {};
  }

  const Concatenation::Gap *gap = format.gaps.begin();
  for (const FormatPiece &piece : pieces) {
    const Tokens value = piece.argument < values.size() ? values[piece.argument] : Tokens();
    if (const size_t start = piece.text.data() - format.text.data();
        format.callSiteStart < start + piece.text.size())
      text_.callSiteStart =
          std::min(text_.callSiteStart, text_.pattern.size() + format.callSiteStart -
                                            std::min(start, format.callSiteStart));
    std::string_view spec = piece.text;
    if (const size_t index = format.gaps.empty() ? std::string_view::npos : spec.find(formatGap);
        index != std::string_view::npos) {
      const Concatenation::Gap &here = *gap;
      gap += llvm::count(spec, formatGap);
      if (isGap(piece) && !here.choices.empty()) {
        text_.addChoice(here.choices, here.source);
        continue;
      }
      if (isGap(piece) && value.empty()) {
        text_.addPlaceholder(marker::any, here.source);
        continue;
      }
      spec = state_.arena.saveString(llvm::Twine(spec.substr(0, index)) + here.source.front().text +
                                     spec.substr(index + 1));
    }
    if (piece.kind == FormatPiece::Kind::Text)
      text_.pattern += piece.text;
    else if (piece.kind == FormatPiece::Kind::ErrorText)
      text_.addPlaceholder(marker::any, "strerror(errno)", spec);
    else if (value.empty())
      text_.addPlaceholder(piece.marker, spec, spec);
    else if (spec == "%s" || spec == "%pV" || (spec.front() == '{' && spec.size() <= 3))
      appendOperand(value, spec);
    else
      text_.addPlaceholder(piece.marker, stripParentheses(value), spec);
  }
}

void PatternBuilder::appendTemplate(const TextTemplate &pieces, const CallSyntax &call) {
  for (const TemplatePiece &piece : pieces) {
    if (piece.kind == TemplatePiece::Kind::Text) {
      text_.pattern += piece.text;
    } else if (piece.kind == TemplatePiece::Kind::Name) {
      const Token name = {.text = piece.text, .kind = token::word};
      appendOperand({&name, 1});
    } else if (piece.kind == TemplatePiece::Kind::Placeholder) {
      text_.addPlaceholder(piece.marker, piece.text, piece.spec);
    } else if (piece.marker == marker::any) {
      appendOperand(call.getArgument(piece.argument), piece.spec);
    } else {
      text_.addPlaceholder(piece.marker, call.getArgument(piece.argument), piece.spec);
    }
  }
}

} // namespace tracelsp
