#include "index/frontend/c/scan/macro_name.h"

#include "index/frontend/c/scan/lexical.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringSwitch.h>

namespace tracelsp {
namespace {

bool isTypeName(std::string_view word) {
  return word.ends_with("_t") || word.ends_with("_T") ||
         llvm::StringSwitch<bool>(word)
             .Cases({"void", "int", "long", "short", "char", "bool"}, true)
             .Cases({"float", "double", "unsigned"}, true)
             .Default(false);
}

bool isIdentifierArgument(Tokens argument) {
  return argument.size() == 1 && argument[0].kind == token::word && !isTypeName(argument[0].text);
}

} // namespace

void inferNameBeforeParameters(Tokens arguments, BlockHeader &header) {
  const bool returnsPointer = getKindAt(arguments, 0) == '*';
  std::string name;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const bool isCall = getKindAt(arguments, index + 1) == '(';
    if (arguments[index].kind != token::word || (isCall && !returnsPointer))
      continue;
    if (name.empty())
      header.nameText = arguments[index].text;
    name += arguments[index].text;
    if (returnsPointer)
      break;
  }
  if (!name.empty())
    header.name = std::move(name);
}

void inferNameFromArguments(Tokens arguments, BlockHeader &header) {
  llvm::SmallVector<Tokens, 8> list;
  splitAtCommas(arguments, list);
  list.resize(std::max<size_t>(list.size(), 3));
  const llvm::StringRef macro = header.name;

  if (isIdentifierArgument(list[0]) && isIdentifierArgument(list[1]) &&
      (macro.contains("TEST") || macro.contains("METHOD"))) {
    header.nameText = list[1][0].text;
    header.name = std::string(list[0][0].text).append("::").append(header.nameText);
    return;
  }
  // A macro with an arity suffix, as in `DEFINE2(name, type, parameter)`, has the name first.
  const bool startsWithType =
      !isIdentifierArgument(list[0]) || (list[2].size() > 1 && !isDigitByte(macro.back()));
  const Tokens name = startsWithType ? list[1] : list[0];
  if (isIdentifierArgument(name))
    header.name = header.nameText = name[0].text;
}

} // namespace tracelsp
