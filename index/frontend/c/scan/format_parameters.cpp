#include "index/frontend/c/scan/format_parameters.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp {
namespace {

bool containsAnyFragment(Tokens parameter, std::initializer_list<std::string_view> fragments) {
  return llvm::any_of(parameter, [&](const Token &current) {
    return llvm::any_of(fragments, [&](std::string_view fragment) {
      return !std::ranges::search(current.text, fragment, {}, [](char byte) {
                return llvm::toLower(byte);
              }).empty();
    });
  });
}

std::string_view getParameterName(Tokens parameter) {
  std::string_view name;
  for (size_t index = 1; index < parameter.size() && parameter[index].kind != '=';
       index = skipToken(parameter, index))
    if (parameter[index].kind == token::word)
      name = parameter[index].text;
  return name;
}

} // namespace

std::optional<FormatParameters> findFormatParameters(Tokens list) {
  std::vector<Tokens> parameters;
  splitAtCommas(list, parameters);
  // Search backwards: an earlier parameter may be `format_string<Args...>`.
  const auto values = llvm::find_if(llvm::reverse(parameters), [](Tokens parameter) {
    return containsAnyFragment(parameter, {"...", "va_list"});
  });
  if (values == parameters.rend())
    return std::nullopt;

  FormatParameters found;
  found.values = parameters.rend() - values - 1;
  found.isPack = values->size() > 1 && containsAnyFragment(*values, {"..."});
  for (const Tokens parameter : parameters)
    found.names.push_back(getParameterName(parameter));

  for (size_t index = found.values; index-- > 0;) {
    const Tokens parameter = parameters[index];
    const bool isText = containsAnyFragment(parameter, {"char", "str", "twine"}) &&
                        !containsAnyFragment(parameter, {"struct", "stream"});
    const bool isLast = index + 1 == found.values;
    if (!found.names[index].empty() &&
        ((isText && isLast) ||
         (containsAnyFragment(parameter, {"fmt", "format"}) && (isText || isLast)))) {
      found.format = index;
      return found;
    }
  }
  return std::nullopt;
}

std::vector<FormatParameters> findMessageParameters(Tokens list) {
  constexpr size_t maxParameterCount = 8;
  llvm::SmallVector<Tokens, maxParameterCount> parameters;
  splitAtCommas(list, parameters);
  std::vector<FormatParameters> found;
  for (size_t index = 0; index < parameters.size() && parameters.size() <= maxParameterCount;
       ++index) {
    const Tokens parameter = parameters[index];
    const Token name = {.text = getParameterName(parameter)};

    if (name.text.size() < 3 ||
        !containsAnyFragment({&name, 1}, {"msg", "message", "reason", "why", "what", "text"}) ||
        llvm::StringRef(name.text).ends_with_insensitive("context") ||
        !containsAnyFragment(parameter.first(parameter.size() - 1), {"char", "string", "twine"}) ||
        containsAnyFragment(parameter, {"struct", "stream"}))
      continue;
    FormatParameters &entry =
        found.emplace_back(FormatParameters{.format = index, .values = parameters.size()});
    for (const Tokens other : parameters)
      entry.names.push_back(getParameterName(other));
  }
  return found;
}

} // namespace tracelsp
