#include "index/frontend/c/extract/enable_inference.h"

#include "index/frontend/c/extract/rule_instantiator.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace tracelsp {
namespace {

/// A longer condition is ignored.
constexpr size_t maxConditionTokens = 48;
constexpr size_t maxEnableTermCount = 8;

using EnableTerms = llvm::SmallVector<EnableTerm, 2>;
using OperandList = llvm::SmallVector<Tokens, 4>;

/// What makes a condition true.
struct ConditionRequirements {
  EnableTerms terms;
  std::string_view category;
  std::optional<Level> level; ///< The level that the name of a flag suggests.

  bool isSettable() const {
    return !terms.empty() &&
           !std::ranges::contains(terms, EnableKind::Condition, &EnableTerm::kind);
  }
};

EnableTerm saveEnableTerm(ExtractionState &state, EnableKind kind, const llvm::Twine &text) {
  return state.getRules().createEnableTerm(kind, state.arena.saveString(text),
                                           state.scope->getFile().path);
}

/// Splits `condition` at each top-level `operatorText`.
OperandList splitOperands(Tokens condition, std::string_view operatorText) {
  OperandList operands;
  size_t start = 0;
  for (size_t end = 0; end < condition.size(); end = skipToken(condition, end)) {
    if (condition[end].text == operatorText) {
      operands.push_back(sliceTokens(condition, start, end));
      start = end + 1;
    }
  }
  operands.push_back(condition.subspan(start));
  return operands;
}

/// Removes parentheses, `!!` and branch prediction hints such as `unlikely(...)`.
Tokens simplifyCondition(Tokens condition) {
  while (true) {
    condition = stripParentheses(condition);
    if (getKindAt(condition, 0) == '!' && getKindAt(condition, 1) == '!')
      condition = condition.subspan(2);
    else if (getKindAt(condition, 1) == '(' && skipToken(condition, 1) == condition.size() &&
             llvm::StringRef(condition[0].text).ends_with_insensitive("likely"))
      condition = condition.subspan(1);
    else
      return condition;
  }
}

bool isNegation(Tokens condition) {
  return getKindAt(condition, 0) == '!' &&
         findTopLevel(condition, token::logical) == condition.size();
}

/// Removes the leading `scope::` components of `expression`.
Tokens stripQualifiers(Tokens expression) {
  if (getKindAt(expression, 0) == token::scope)
    expression = expression.subspan(1);
  while (getKindAt(expression, 0) == token::word && getKindAt(expression, 1) == token::scope)
    expression = expression.subspan(2);
  return expression;
}

bool acceptsFlag(const ExtractionState &state, const FlagFamily &family, std::string_view suffix,
                 bool isMacro) {
  const DefinitionTable file(*state.scope->getFile().definitions);
  const auto isRequiredHeader = [&](Slice include) {
    return file.getString(include).substr(1) == family.includes;
  };
  return (isMacro || !family.isMacro) &&
         (family.names.empty() || llvm::is_contained(family.names, suffix)) &&
         (family.includes.empty() || llvm::any_of(file.getIncludes(), isRequiredHeader));
}

/// Returns the terms that set `name` if it belongs to a flag family. `isMacro` means an `#if`.
EnableTerms getFamilyTerms(ExtractionState &state, std::string_view name, bool isMacro) {
  for (const FlagFamily &family : state.getRules().flagFamilies) {
    llvm::StringRef suffix = name;
    if (!suffix.consume_front(family.prefix) || !acceptsFlag(state, family, suffix, isMacro))
      continue;
    EnableTerms terms;
    for (const EnableTermTemplate &term : family.enable) {
      std::string text;
      for (const TemplatePiece &piece : term.text) {
        if (piece.kind == TemplatePiece::Kind::Text)
          text += piece.text;
        else if (piece.text == "name")
          text += suffix;
        else if (isUpperCaseName(suffix) && !family.isMacro)
          return {}; // FLAG_DIRTY is a bit, not a command-line flag.
        else
          std::ranges::replace_copy(family.isMacro ? suffix.lower() : suffix.str(),
                                    std::back_inserter(text), '_', '-');
      }
      terms.push_back(saveEnableTerm(state, term.kind, text));
    }
    return terms;
  }
  return {};
}

/// A variable and the smallest value that makes a condition on it true.
struct VariableTest {
  std::string_view variable;
  uint64_t value = 1;
};

/// Parses `x`, `x >= 2`, `x > 1`, `x == 2`, `x & 4`, `2 <= x`, `1 < x` or `4 & x`.
std::optional<VariableTest> parseVariableTest(Tokens test) {
  if (test.size() == 1 && test[0].kind == token::word)
    return VariableTest{test[0].text};
  const size_t operatorIndex = test.empty() ? 0 : skipToken(test, 0);
  if (operatorIndex + 1 >= test.size())
    return std::nullopt;
  Tokens variable = stripParentheses(test.first(operatorIndex));
  Tokens number = stripParentheses(test.subspan(operatorIndex + 1));
  const bool isReversed = getKindAt(variable, 0) == token::number;
  if (isReversed)
    std::swap(variable, number);
  uint64_t value = 0;
  if (variable.size() != 1 || variable[0].kind != token::word || number.size() != 1 ||
      llvm::StringRef(number[0].text).getAsInteger(0, value))
    return std::nullopt;
  const std::string_view spelling = test[operatorIndex].text;
  if (spelling == (isReversed ? "<" : ">"))
    return VariableTest{variable[0].text, value + 1};
  if (value > 0 && (spelling == (isReversed ? "<=" : ">=") || spelling == "==" || spelling == "&"))
    return VariableTest{variable[0].text, value};
  return std::nullopt;
}

/// An expression and the string that it must equal.
struct StringTest {
  Tokens subject;
  std::string_view value;
};

/// Parses `!strcmp(x, "text")` or `strcmp(x, "text") == 0`, with the arguments in either order.
std::optional<StringTest> parseStringTest(Tokens test) {
  if (getKindAt(test, 0) == '!')
    test = test.subspan(1);
  else if (test.size() > 2 && test[test.size() - 2].text == "==" && test.back().text == "0")
    test = test.first(test.size() - 2);
  else
    return std::nullopt;
  test = stripQualifiers(test);
  if (getKindAt(test, 1) != '(' || !test[0].text.ends_with("cmp") ||
      skipToken(test, 1) != test.size())
    return std::nullopt;
  OperandList arguments;
  splitAtCommas(getBracketContents(test, 1), arguments);
  for (size_t index = 0; index < 2 && arguments.size() >= 2; ++index)
    if (const Tokens literal = arguments[index];
        literal.size() == 1 && literal[0].text.starts_with('"'))
      return StringTest{arguments[1 - index], llvm::StringRef(literal[0].text).trim('"')};
  return std::nullopt;
}

/// The value of a constant test: `0`, or `(kind) & FAULT` in a macro whose caller passes constants.
enum class BranchSelection : uint8_t { Unknown, Selected, Rejected };

BranchSelection evaluateCallerConstant(Tokens test) {
  test = stripParentheses(test);
  if (test.size() == 1 && (test[0].text == "0" || test[0].is("false")))
    return BranchSelection::Rejected;
  if (test.size() < 3)
    return BranchSelection::Unknown;
  const Token &expected = test.back();
  const Token &operatorToken = test[test.size() - 2];
  const Tokens actual = test.first(test.size() - 2);
  if ((operatorToken.kind != '&' && operatorToken.text != "==") || expected.isAtCallSite ||
      expected.kind != token::word)
    return BranchSelection::Unknown;
  if (llvm::any_of(actual, [&](const Token &current) {
        return current.isAtCallSite && current.is(expected.text);
      }))
    return BranchSelection::Selected;
  const bool isConstant = llvm::all_of(actual, [](const Token &current) {
    return current.kind == '(' || current.kind == ')' || current.kind == '|' ||
           (current.isAtCallSite && current.kind == token::word && isUpperCaseName(current.text));
  });
  return isConstant && isUpperCaseName(expected.text) ? BranchSelection::Rejected
                                                      : BranchSelection::Unknown;
}

/// Traces the operands of a condition to what a user can set.
class ConditionTracer {
public:
  ConditionTracer(ExtractionState &state, const ExtractionContext &context)
      : state_(state), context_(context) {}

  /// Adds what makes `condition` true to `out`. Of `a || b`, uses the first settable operand.
  void traceCondition(Tokens condition, ConditionRequirements &out) {
    condition = simplifyCondition(condition);
    if (const OperandList alternatives = splitOperands(condition, "||"); alternatives.size() > 1) {
      for (const Tokens alternative : alternatives) {
        ConditionRequirements candidate = {.category = out.category, .level = out.level};
        traceCondition(alternative, candidate);
        if (candidate.isSettable()) {
          candidate.terms.insert(candidate.terms.begin(), out.terms.begin(), out.terms.end());
          out = std::move(candidate);
          return;
        }
      }
    } else if (const OperandList conjuncts = splitOperands(condition, "&&"); conjuncts.size() > 1) {
      for (const Tokens conjunct : conjuncts)
        traceCondition(conjunct, out);
      return;
    } else if (traceFlag(condition, out) || traceCall(condition, "1", out) ||
               traceVariable(condition, out) || traceStringTest(condition, out)) {
      return;
    }
    // In the branch that the caller selects, each remaining operand is a flag, whatever its name.
    const Token *flag = findDebugFlag(condition);
    const bool isRequired = context_.levels.isInSelectedBranch && !condition.empty() &&
                            llvm::none_of(condition, std::mem_fn(&Token::isAtCallSite));
    if ((flag != nullptr || isRequired) && !hasString(condition)) {
      std::string text;
      appendSpelling(condition, text);
      addSourceCondition(text, flag, out);
    }
  }

  /// Adds what makes `condition` false to `out`.
  void traceNegatedCondition(Tokens condition, ConditionRequirements &out) {
    for (const Tokens alternative : splitOperands(simplifyCondition(condition), "||")) {
      const Tokens operand = simplifyCondition(alternative);
      if (isNegation(operand)) {
        traceCondition(operand.subspan(1), out);
      } else if (const Token *flag = findDebugFlag(operand);
                 flag != nullptr && !hasString(operand)) {
        std::string text;
        appendSpelling(operand, text);
        addSourceCondition(operand.size() == 1 ? "!" + text : "!(" + text + ")", flag, out);
      }
    }
  }

private:
  /// A variable is a debug flag only in a wrapper's body; at the call site it is program logic.
  const Token *findDebugFlag(Tokens condition) const {
    const auto found = llvm::find_if(condition, [&](const Token &current) {
      return current.kind == token::word && !current.isAtCallSite &&
             state_.getSymbol(current.text).hint.isDebugFlag;
    });
    return found == condition.end() ? nullptr : &*found;
  }

  void addFlagLevel(const Token &flag, ConditionRequirements &out) const {
    if (const auto level = state_.getSymbol(flag.text).hint.level;
        level && level <= Level::Debug && !out.level)
      out.level = level;
  }

  void addSourceCondition(const std::string &text, const Token *flag, ConditionRequirements &out) {
    out.terms.push_back(saveEnableTerm(state_, EnableKind::Condition, text));
    if (flag != nullptr)
      addFlagLevel(*flag, out);
  }

  /// Traces `FLAG_name`, `flags.name`, or a call of a family's own name.
  bool traceFlag(Tokens test, ConditionRequirements &out) {
    test = stripQualifiers(test);
    if (getKindAt(test, 0) != token::word)
      return false;
    std::string name(test[0].text);
    const auto isPrefix = [&] {
      return std::ranges::contains(state_.getRules().flagFamilies, name, &FlagFamily::prefix);
    };
    if (test.size() == 3 && test[1].kind == '.') {
      if (name += '.'; !isPrefix())
        return false;
      name += test[2].text;
    } else if (test.size() > 1 &&
               (test[1].kind != '(' || skipToken(test, 1) < test.size() || !isPrefix())) {
      return false;
    }
    const EnableTerms terms = getFamilyTerms(state_, name, false);
    out.terms.append(terms);
    return !terms.empty();
  }

  /// Traces the call of a `condition` rule, possibly compared with null.
  bool traceCall(Tokens test, std::string_view value, ConditionRequirements &out) {
    test = stripQualifiers(test);
    if (getKindAt(test, 0) != token::word || getKindAt(test, 1) != '(')
      return false;
    const Tokens rest = test.subspan(skipToken(test, 1));
    const bool isNonNullTest = rest.size() == 2 && rest[0].text == "!=" &&
                               llvm::is_contained({"NULL", "nullptr", "0"}, rest[1].text);
    const Rule *rule = rest.empty() || isNonNullTest
                           ? state_.getSymbol(test[0].text).findRule(RuleKind::Condition)
                           : nullptr;
    return rule != nullptr && addRuleTerms(*rule, test, value, out);
  }

  /// Traces a test of a variable that this file declares as a setting.
  bool traceVariable(Tokens condition, ConditionRequirements &out) {
    const std::optional<VariableTest> test = parseVariableTest(condition);
    if (!test || state_.settings == nullptr)
      return false;
    // Most conditions test a local such as `error`, which does not justify searching the file.
    const bool isDebugFlag = state_.getSymbol(test->variable).hint.isDebugFlag;
    if (!isDebugFlag && (!llvm::isUpper(test->variable.front()) || isUpperCaseName(test->variable)))
      return false;
    const SettingDeclaration *declaration = state_.settings->findDeclaration(test->variable);
    if (declaration == nullptr ||
        !addRuleTerms(*declaration->rule, declaration->call, std::to_string(test->value), out))
      return false;
    // The highest value of one variable satisfies all of its thresholds.
    if (EnableTerm &term = out.terms.back(); term.option.empty() && term.text.contains('=')) {
      term.option = term.text.substr(0, term.text.rfind('=') + 1);
      const bool isMask = std::ranges::contains(condition, '&', &Token::kind);
      term.merge = isMask ? MergePolicy{.kind = MergeKind::BitMask}
                          : MergePolicy{.rank = static_cast<uint16_t>(
                                            std::min<uint64_t>(test->value, UINT16_MAX - 1))};
    }
    if (const auto flag = std::ranges::find(condition, test->variable, &Token::text);
        !flag->isAtCallSite)
      addFlagLevel(*flag, out);
    return true;
  }

  /// Traces the comparison of a `condition` rule's call, or of a variable that holds its result,
  /// with a string. That value replaces the `1` of a preceding test for null.
  bool traceStringTest(Tokens condition, ConditionRequirements &out) {
    const std::optional<StringTest> test = parseStringTest(condition);
    if (!test || test->value.empty())
      return false;
    const SettingDeclaration *declaration =
        test->subject.size() == 1 && state_.settings != nullptr &&
                state_.getSymbol(test->subject[0].text).hint.isDebugFlag
            ? state_.settings->findDeclaration(test->subject[0].text)
            : nullptr;
    const size_t earlierCount = out.terms.size();
    if (!traceCall(declaration != nullptr ? Tokens(declaration->call) : test->subject, test->value,
                   out))
      return false;
    const std::string_view text = out.terms.back().text;
    const std::string replaced = std::string(text.substr(0, text.find('='))) + "=1";
    auto *const earlierEnd = out.terms.begin() + earlierCount;
    if (auto *const earlier =
            std::ranges::find(out.terms.begin(), earlierEnd, replaced, &EnableTerm::text);
        earlier != earlierEnd)
      out.terms.erase(earlier);
    return true;
  }

  bool addRuleTerms(const Rule &rule, Tokens callTokens, std::string_view value,
                    ConditionRequirements &out) {
    const CallSyntax call(state_.getSymbolCache(), callTokens, 0);
    RuleInstantiator instantiator(state_, rule, call, context_);
    const std::string_view category = instantiator.getCategory();
    const LevelArgument argument =
        rule.levels != nullptr ? findLevelInSet(*rule.levels, call.getArgument(rule.levelArgument))
                               : LevelArgument();
    const EnableCondition terms = instantiator.getEnable(
        argument.enable.empty() ? rule.enable : argument.enable, {category, std::string(value)});
    out.terms.append(terms.begin(), terms.end());
    if (!category.empty())
      out.category = category;
    return !terms.empty();
  }

  ExtractionState &state_;
  const ExtractionContext &context_;
};

/// Returns true if setting `term` also satisfies `other`.
bool impliesTerm(const EnableTerm &term, const EnableTerm &other) {
  if (term.text == other.text)
    return true;
  if (term.option.empty() || term.option != other.option)
    return false;
  // One value of a list switches the whole facility on, as `-debug-only=x` does for `-debug`.
  return term.merge.kind == MergeKind::Highest ? term.merge.rank > other.merge.rank
                                               : other.merge.rank > term.merge.rank;
}

} // namespace

EnableCondition joinEnableConditions(ExtractionState &state, EnableCondition outer,
                                     EnableCondition inner) {
  if (inner.empty() || outer.size() >= maxEnableTermCount)
    return outer;
  llvm::SmallVector<EnableTerm, maxEnableTermCount> terms(outer.begin(), outer.end());
  for (const EnableTerm &term : inner) {
    if (llvm::any_of(terms,
                     [&](const EnableTerm &existing) { return impliesTerm(existing, term); }))
      continue;
    llvm::erase_if(terms, [&](const EnableTerm &existing) { return impliesTerm(term, existing); });
    terms.push_back(term);
  }
  return state.arena.saveArray<EnableTerm>(terms);
}

ExtractionContext enterCondition(ExtractionState &state, ExtractionContext context,
                                 Tokens condition, bool isNegated) {
  EnclosingLevels &levels = context.levels;
  condition = simplifyCondition(condition);
  if (!isNegated)
    levels.isInSelectedBranch = false;
  if (condition.empty() || condition.size() > maxConditionTokens)
    return context;
  if (!isNegated) {
    const bool hasAlternatives = splitOperands(condition, "||").size() > 1;
    for (const Tokens alternative : splitOperands(condition, "||")) {
      for (const Tokens conjunct : splitOperands(alternative, "&&")) {
        const BranchSelection selection = evaluateCallerConstant(conjunct);
        levels.isInSelectedBranch |= selection == BranchSelection::Selected;
        context.isInRejectedBranch |= selection == BranchSelection::Rejected && !hasAlternatives;
      }
    }
  }

  ConditionRequirements requirements;
  ConditionTracer tracer(state, context);
  if (isNegated)
    tracer.traceNegatedCondition(condition, requirements);
  else
    tracer.traceCondition(condition, requirements);
  if (llvm::any_of(requirements.terms, [](const EnableTerm &term) {
        return term.kind == EnableKind::ProgramFlag && term.text.contains("trace");
      })) {
    requirements.level = Level::Trace;
    // A trace flag overrides a wrapper's name, unless the name indicates a warning or an error.
    if (levels.wrapper && levels.wrapper <= Level::Info)
      levels.wrapper = Level::Trace;
  }
  context.enable = joinEnableConditions(state, context.enable, requirements.terms);
  if (!requirements.category.empty())
    context.category = requirements.category;
  if (requirements.level && !levels.guard && !levels.wrapper)
    levels.guard = requirements.level;
  return context;
}

ExtractionContext enterMacroCondition(ExtractionState &state, ExtractionContext context,
                                      std::string_view macro) {
  // `NDEBUG` removes messages. A header, not the user, defines a guard macro other than plain
  // `DEBUG`.
  if (macro.empty() || macro.contains("NDEBUG") ||
      (macro != "DEBUG" && state.getSymbol(macro).findRule(RuleKind::Guard) != nullptr))
    return context;
  // The value of a number is not known.
  const bool isNumber =
      macro.ends_with("LEVEL") || macro.ends_with("MASK") || macro.ends_with("VERBOSITY");
  EnableTerms terms = getFamilyTerms(state, macro, true);
  if (isNumber && !terms.empty())
    terms.assign({saveEnableTerm(state, EnableKind::Condition, macro)});
  else if (terms.empty())
    terms.push_back(saveEnableTerm(state, EnableKind::CompilerFlag, llvm::Twine("-D") + macro));
  context.enable = joinEnableConditions(state, context.enable, terms);
  return context;
}

} // namespace tracelsp
