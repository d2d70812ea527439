#include "index/frontend/c/extract/argument_levels.h"

#include "index/support/text_scanning.h"

#include <llvm/ADT/StringExtras.h>

namespace tracelsp {
namespace {

/// Returns the level of a channel constant such as `NET_DEBUG_ROUTES`.
std::optional<Level> findChannelLevel(Tokens argument) {
  return argument.size() == 1 && argument[0].kind == token::word &&
                 isUpperCaseName(argument[0].text)
             ? inferChannelLevel(argument[0].text)
             : std::nullopt;
}

/// Returns the level of a string such as `"warning"`.
std::optional<Level> findQuotedLevel(Tokens argument) {
  return argument.size() == 1 && argument[0].kind == token::string
             ? parseLevelWord(llvm::StringRef(argument[0].text).trim('"'))
             : std::nullopt;
}

} // namespace

std::optional<Level> findConstantLevel(Tokens argument) {
  if (findTopLevel(argument, token::comparison) < argument.size() &&
      findTopLevel(argument, '?') == argument.size())
    return std::nullopt;
  for (size_t index = 0; index < argument.size(); ++index) {
    const std::string_view name = argument[index].text;
    if (argument[index].kind != token::word)
      continue;
    const bool isConstant = isUpperCaseName(name) ||
                            getKindAt(argument, index - 1) == token::scope ||
                            (name.starts_with('k') && llvm::isUpper(getByteAt(name, 1))) ||
                            (argument.size() == 1 && name.contains("_log_"));
    // `LOG_DEBUG(3)` is a level, but `PTR_ERR(p)` is not.
    if (!isConstant || (getKindAt(argument, index + 1) == '(' && !name.contains("LOG_")))
      continue;
    if (const auto level = inferConstantLevel(name))
      return level;
  }
  return std::nullopt;
}

std::optional<Level> findUnambiguousLevel(Tokens argument) {
  size_t last = 0;
  while (getKindAt(argument, last + 1) == token::scope)
    last += 2;
  const size_t end =
      getKindAt(argument, last + 1) == '(' ? skipToken(argument, last + 1) : last + 1;
  if (getKindAt(argument, last) != token::word || end != argument.size())
    return std::nullopt;
  const auto level = findConstantLevel(argument.subspan(last > 0 ? last - 1 : 0));
  return level && isLevelFamilyName(argument[last > 0 ? last - 2 : 0].text) ? level : std::nullopt;
}

std::optional<Level> findArgumentLevel(const CallSyntax &call) {
  const size_t textIndex =
      std::min<size_t>(findFirstTextArgument(call.arguments), call.arguments.size());
  for (const auto findLevel : {findConstantLevel, findChannelLevel})
    for (const Tokens argument : std::span(call.arguments).first(textIndex))
      if (const auto level = findLevel(argument))
        return level;
  return hasString(call.getArgument(textIndex + 1)) ? findQuotedLevel(call.getArgument(textIndex))
                                                    : std::nullopt;
}

std::optional<Level> findDefinedLevel(const ExtractionState &state, const CallSyntax &call) {
  for (const Tokens argument : call.arguments) {
    if (hasString(argument))
      break;
    for (const Token &current : argument) {
      if (!current.isAtCallSite || current.kind != token::word || !isUpperCaseName(current.text))
        continue;
      const LookupResult lookup = state.findDefinitions(state.getSymbol(current.text));
      if (lookup.distance > ScopeDistance::Directory ||
          lookup.definitions.front().record->kind != DefinitionKind::ObjectMacro)
        continue;
      if (const auto level = findConstantLevel(
              state.getSymbolCache().getMacro(lookup.definitions.front()).getBody()))
        return level;
    }
  }
  return std::nullopt;
}

std::optional<Level> findFormatPrefixLevel(const RuleSet &rules, const CallSyntax &call) {
  for (const Tokens argument : call.arguments)
    if (getKindAt(argument, 0) == token::word && argument[0].isAtCallSite &&
        isUpperCaseName(argument[0].text))
      if (const auto found = rules.formatPrefixes.find(argument[0].text);
          found != rules.formatPrefixes.end())
        return found->second.level;
  return std::nullopt;
}

} // namespace tracelsp
