#include "index/frontend/generic/scan/wrapper_parameters.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace tracelsp::generic {
namespace {

constexpr uint32_t maxWrapperTokenCount = 400;

bool isTextParameterName(llvm::StringRef name) {
  return name == "s" || name == "str" || name == "text" || name == "line" || name == "template" ||
         name == "reason" || name.ends_with("sg") || name.ends_with("essage") ||
         name.ends_with("ormat") || name.starts_with("format") || name.ends_with_insensitive("fmt");
}

/// Reads the `$name:kind` variables of a macro's matcher.
ParameterList findMacroParameters(const TokenList &tokens, uint32_t open) {
  ParameterList parameters;
  for (uint32_t index = open + 1; index < tokens.getNext(open); ++index)
    if (tokens.getText(index).starts_with('$') && tokens.getKind(index + 1) == ':')
      parameters.push_back({tokens.getText(index), tokens.getParent(index) != open, true});
  return parameters;
}

/// Reads the parameter that starts `rest`, and removes it and its comma.
Parameter consumeParameter(const TokenList &tokens, const LanguageSyntax &syntax,
                           TokenRange &rest) {
  Parameter parameter = {.isVariadic = tokens.getKind(rest.begin) == '*'};
  const bool isKeywordDictionary = parameter.isVariadic && tokens.getKind(rest.begin + 1) == '*';
  uint32_t index = rest.begin;
  for (; index < rest.end && tokens.getKind(index) != ',';
       index = std::max(tokens.getNext(index), tokens.skipTypeArguments(index))) {
    parameter.isVariadic |= tokens.getKind(index) == token::ellipsis;
    if (tokens.getKind(index) == token::word && !tokens.isWord(index, "mut") &&
        (parameter.name.empty() || syntax.expressions.hasTypeBeforeName))
      parameter.name = tokens.getText(index);
  }
  rest.begin = index + 1;
  parameter.mayBeText = parameter.isVariadic || isTextParameterName(parameter.name);
  return isKeywordDictionary ? Parameter() : parameter;
}

} // namespace

ParameterList findWrapperParameters(const TokenList &tokens, const LanguageSyntax &syntax,
                                    const Scope &function) {
  if (function.parameters == noToken ||
      function.range.end - function.range.begin > maxWrapperTokenCount)
    return {};
  if (function.kind == ScopeKind::MacroRule)
    return findMacroParameters(tokens, function.parameters);
  ParameterList parameters;
  // An arrow function's single parameter needs no parentheses.
  TokenRange rest = tokens.getKind(function.parameters) == token::word
                        ? TokenRange{function.parameters, function.parameters + 1}
                        : tokens.getContents(function.parameters);
  while (!rest.empty())
    if (const Parameter parameter = consumeParameter(tokens, syntax, rest);
        !parameters.empty() ||
        (parameter.name != "self" && parameter.name != "cls" && parameter.name != "this"))
      parameters.push_back(parameter);
  return parameters;
}

} // namespace tracelsp::generic
