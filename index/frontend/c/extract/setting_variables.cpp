#include "index/frontend/c/extract/setting_variables.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

namespace tracelsp {
namespace {

const Rule *findSettingRule(const RuleSet &rules, std::string_view name) {
  if (const auto found = rules.byName.find(name); found != rules.byName.end())
    for (const NamedRule &named : found->second)
      if (named.rule->kind == RuleKind::Setting || named.rule->kind == RuleKind::Condition)
        return named.rule;
  return nullptr;
}

/// Returns true if the value of `expression` is true whenever the call at `index` yields `1`, as in
/// `!!getenv(name)`, `getenv(name) != NULL` and `atoi(getenv(name))`.
bool preservesTruth(Tokens expression, size_t index) {
  return std::ranges::count(expression.first(index), '!', &Token::kind) % 2 == 0 &&
         llvm::none_of(expression, [](const Token &current) {
           return current.text == "==" || current.kind == '?' || current.text == "&&" ||
                  current.kind == ',';
         });
}

} // namespace

void SettingVariables::addDeclaration(Tokens statement, uint32_t function) {
  for (size_t index = 0; index < statement.size(); ++index) {
    const Rule *rule = statement[index].kind == token::word
                           ? findSettingRule(rules_, statement[index].text)
                           : nullptr;
    if (rule == nullptr || (rule->kind == RuleKind::Setting && function != noFunction))
      continue;
    const size_t open = findTopLevel(statement, '(', index);
    if (open >= statement.size())
      return;
    std::string_view variable;
    bool isLocal = false;
    if (rule->kind == RuleKind::Condition) {
      const size_t equals = findTopLevel(statement, '=');
      if (equals < index && getKindAt(statement, equals - 1) == token::word &&
          preservesTruth(statement.subspan(equals), index - equals))
        variable = statement[equals - 1].text;
      // A type precedes the name.
      isLocal = !variable.empty() && equals > 1 && !statement[equals - 2].is("else") &&
                (statement[equals - 2].kind == token::word || statement[equals - 2].kind == '*');
    } else if (open > index + 1) {
      variable = statement[open - 1].text; // `opt<bool> Variable("name")`
    } else {
      llvm::SmallVector<Tokens, 4> arguments;
      splitAtCommas(getBracketContents(statement, open), arguments);
      if (rule->values < arguments.size() && arguments[rule->values].size() == 1)
        variable = arguments[rule->values][0].text;
    }
    if (variable.empty())
      return;
    SettingDeclaration declaration = {rule, {statement[index]}};
    declaration.call.append_range(sliceTokens(statement, open, skipToken(statement, open)));
    for (Token &current : declaration.call)
      current.isAtCallSite = false;
    declarations_->try_emplace({isLocal ? function : noFunction, variable}, std::move(declaration));
    return;
  }
}

const SettingDeclaration *SettingVariables::findDeclaration(std::string_view variable) {
  if (!declarations_) {
    constexpr size_t maxDeclarationBytes = 2048;
    declarations_.emplace();
    std::vector<Token> tokens;
    for (const Statement &statement : code_.getStatements()) {
      const std::string_view text = statement.text.in(code_.getStrings());
      const bool isInFunction = statement.function != noFunction;
      if (statement.isMacro || text.size() > maxDeclarationBytes ||
          (isInFunction && !text.substr(0, text.find('"')).contains('=')))
        continue;
      tokenize(text, LexerMode::Code, tokens);
      addDeclaration(tokens, statement.function);
    }
  }
  for (const uint32_t scope : {function_, noFunction})
    if (const auto found = declarations_->find({scope, variable}); found != declarations_->end())
      return &found->second;
  return nullptr;
}

} // namespace tracelsp
