#include "index/frontend/c/extract/rule_instantiator.h"

#include "index/frontend/c/extract/string_concatenation.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace tracelsp {
namespace {

bool appendKnownText(const Concatenation &value, std::string &out) {
  out += value.text;
  return value.gaps.empty() && !value.text.empty();
}

} // namespace

LevelArgument findLevelInSet(const LevelSet &levels, Tokens argument) {
  for (const Token &current : argument) {
    const auto found = current.kind == token::word ? levels.find(current.text) : levels.end();
    if (found == levels.end())
      continue;
    const LevelConstant &constant = found->second;
    const bool hasEnable =
        !constant.enable.empty() && !std::ranges::contains(argument, '?', &Token::kind);
    return {constant.level, {&constant.enable, hasEnable ? 1U : 0U}, constant.continues};
  }
  return {};
}

std::optional<std::string_view> RuleInstantiator::instantiate(const TextTemplate &pieces,
                                                              AcceptedNames accepted,
                                                              TemplateVariables variables) {
  if (pieces.size() == 1 && pieces[0].kind == TemplatePiece::Kind::Text)
    return pieces[0].text;
  std::string text;
  const auto appendPiece = [&](const TemplatePiece &piece) {
    const Tokens argument = call_.getArgument(piece.argument);
    Concatenation value;
    switch (piece.kind) {
    case TemplatePiece::Kind::Text:
      text += piece.text;
      return true;
    case TemplatePiece::Kind::Argument:
      return concatenate(state_, argument, context_, value) && appendKnownText(value, text);
    case TemplatePiece::Kind::Constant:
      if (argument.empty() || hasString(argument))
        return false;
      text += argument.back().text;
      if (argument.size() == 1)
        return argument[0].kind == token::number ||
               (accepted == AcceptedNames::Unqualified && argument[0].kind == token::word);
      return accepted == AcceptedNames::Qualified &&
             getKindAt(argument, argument.size() - 2) == token::scope &&
             isUpperCaseName(argument.back().text);
    default:
      if (piece.text == "category" || piece.text == "value") {
        const std::string_view variable =
            piece.text == "value" ? variables.value : variables.category;
        text += variable;
        return !variable.empty();
      }
      const LookupResult lookup =
          state_.scope->findSetting(state_.getSymbol(piece.text), state_.line, rule_);
      return appendMacroString(state_, lookup.definitions, context_, value) &&
             appendKnownText(value, text);
    }
  };
  if (!llvm::all_of(pieces, appendPiece))
    return std::nullopt;
  return state_.arena.saveString(text);
}

std::string_view RuleInstantiator::getCategory() {
  for (const TextTemplate &alternative : rule_.category)
    if (const auto text = instantiate(alternative, AcceptedNames::Qualified, {}))
      return llvm::all_of(*text, llvm::isDigit) ? std::string_view() : *text;
  return {};
}

EnableCondition RuleInstantiator::getEnable(std::span<const EnableTemplate> alternatives,
                                            TemplateVariables variables) {
  // In `IS_ENABLED(CONFIG_X)` or a parameter's declaration, the name itself is the setting.
  const bool namesSetting = rule_.kind == RuleKind::Setting || (rule_.kind == RuleKind::Condition &&
                                                                rule_.levelArgument == noArgument);
  for (const EnableTemplate &alternative : alternatives) {
    llvm::SmallVector<EnableTerm, 2> terms;
    for (const EnableTermTemplate &term : alternative)
      if (const auto text = instantiate(
              term.text, namesSetting ? AcceptedNames::Unqualified : AcceptedNames::None,
              variables))
        terms.push_back(
            state_.getRules().createEnableTerm(term.kind, *text, state_.scope->getFile().path));
    if (terms.size() == alternative.size())
      return state_.arena.saveArray<EnableTerm>(terms);
  }
  return {};
}

} // namespace tracelsp
