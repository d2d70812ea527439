#include "index/frontend/c/extract/parsed_macro.h"

#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/Twine.h>

namespace tracelsp {
namespace {

Token stringifyArgument(Tokens argument, ExtractionArena &arena) {
  std::string spelling;
  appendSpelling(argument, spelling);
  std::string literal = "\"";
  for (const char byte : spelling) {
    if (byte == '"' || byte == '\\')
      literal += '\\';
    literal += byte;
  }
  return {.text = arena.saveString(literal + '"'), .kind = token::string, .hasLeadingSpace = true};
}

} // namespace

ParsedMacro::ParsedMacro(std::string_view text, bool hasParameters) {
  tokenize(text, LexerMode::MacroBody, tokens_);
  if (hasParameters && !tokens_.empty()) {
    bodyStart_ = skipToken(tokens_, 0);
    llvm::SmallVector<Tokens, 8> parameters;
    splitAtCommas(getBracketContents(tokens_, 0), parameters);
    for (const Tokens parameter : parameters) {
      isVariadic_ = getKindAt(parameter, parameter.size() - 1) == token::ellipsis;
      parameters_.push_back(getKindAt(parameter, 0) == token::word ? parameter[0].text
                                                                   : "__VA_ARGS__");
    }
  }
  std::vector<size_t> useCounts(parameters_.size());
  for (const Token &current : getBody()) {
    parameterIndexes_.push_back(current.kind == token::word ? findParameter(current.text) : -1);
    if (parameterIndexes_.back() >= 0)
      maxUseCount_ = std::max(maxUseCount_, ++useCounts[parameterIndexes_.back()]);
  }
  const Tokens tokens = getBody();
  for (size_t index = 2; index < tokens.size(); ++index)
    if (tokens[index - 1].kind == token::paste && tokens[index - 2].kind == token::word &&
        parameterIndexes_[index] >= 0 && parameterIndexes_[index] < 32)
      pastedParameters_ |= 1U << parameterIndexes_[index];
}

int ParsedMacro::findParameter(std::string_view name) const {
  const auto found = llvm::find(parameters_, name);
  return found == parameters_.end() ? -1 : static_cast<int>(found - parameters_.begin());
}

void ParsedMacro::expand(Tokens arguments, bool isNested, ExtractionArena &arena,
                         std::vector<Token> &out) const {
  llvm::SmallVector<Tokens, 8> values;
  splitAtCommas(arguments, values);
  if (isVariadic_ && values.size() > parameters_.size())
    values[parameters_.size() - 1] = {values[parameters_.size() - 1].begin(), arguments.end()};
  values.resize(parameters_.size());

  const Tokens tokens = getBody();
  size_t optionEnd = tokens.size();
  bool pastes = false;
  bool lastWasEmpty = true;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const Token &current = tokens[index];
    if (current.kind == token::paste) {
      pastes = !lastWasEmpty;
      continue;
    }
    if (isVariadic_ && current.is("__VA_OPT__") && getKindAt(tokens, index + 1) == '(') {
      optionEnd = skipToken(tokens, index + 1) - 1;
      index = values.back().empty() ? optionEnd : index + 1;
      continue;
    }
    if (current.kind == '#' && index + 1 < tokens.size() && parameterIndexes_[index + 1] >= 0) {
      const Tokens value = values[parameterIndexes_[++index]];
      // `STRINGIFY(__LINE__)` prints the macro's value, which remains a placeholder.
      const bool isMacro = isNested && value.size() == 1 && isUpperCaseName(value[0].text) &&
                           value[0].kind == token::word;
      out.push_back(isMacro ? value[0] : stringifyArgument(value, arena));
      continue;
    }
    if (index == optionEnd)
      continue;

    Tokens value =
        parameterIndexes_[index] < 0 ? tokens.subspan(index, 1) : values[parameterIndexes_[index]];
    lastWasEmpty = value.empty() && !pastes;
    if (pastes && value.empty() && out.back().kind == ',') {
      out.pop_back();
      lastWasEmpty = true;
    } else if (pastes && !value.empty() && out.back().kind == token::word &&
               value[0].kind != token::string) {
      out.back().text = arena.saveString(llvm::Twine(out.back().text) + value[0].text);
      out.back().isAtCallSite = false;
      value = value.subspan(1);
    }
    pastes = false;
    if (value.empty())
      continue;
    // Most values are one token, for which a range insertion is several times slower.
    out.push_back(value.front());
    out.back().hasLeadingSpace = current.hasLeadingSpace;
    if (value.size() > 1)
      out.insert(out.end(), value.begin() + 1, value.end());
  }
}

} // namespace tracelsp
