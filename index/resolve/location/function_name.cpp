#include "index/resolve/location/function_name.h"

#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>

namespace tracelsp::resolve {
namespace {

/// The demangler is recursive, and each back reference can multiply the size of its output.
constexpr size_t maxMangledBytes = 1024;
constexpr size_t maxBackReferenceCount = 32;

size_t countBackReferences(llvm::StringRef symbol) {
  const auto isSequenceByte = [](char byte) { return llvm::isDigit(byte) || llvm::isUpper(byte); };
  size_t count = 0;
  for (const llvm::StringRef part : llvm::split(symbol, '_')) {
    const llvm::StringRef tail = part.take_back(3);
    const size_t start = tail.find_last_of("ST");
    count += start != llvm::StringRef::npos && llvm::all_of(tail.substr(start), isSequenceByte);
  }
  return count;
}

bool isOpeningBracket(char byte) {
  return byte == '(' || byte == '<' || byte == '[' || byte == '{';
}

bool isClosingBracket(std::string_view text, size_t offset) {
  const char byte = text[offset];
  return byte == ')' || byte == ']' || byte == '}' ||
         (byte == '>' && getByteAt(text, offset - 1) != '-');
}

void skipBrackets(llvm::StringRef &text) {
  text = text.substr(getBracketedText(text).size() + 2);
}

/// Removes the operator that follows the keyword `operator` from `text`, and returns it.
std::string takeOperator(llvm::StringRef &text) {
  text = text.ltrim(' ');
  if (text.consume_front("()"))
    return "()";
  const auto isSymbol = [](char byte) {
    return std::string_view("+-*/%^&|~!=<>,[]").contains(byte);
  };
  llvm::StringRef spelling = text.take_while(isSymbol);
  if (spelling.empty())
    spelling = text.take_while(isWordByte);
  text = text.substr(spelling.size());
  if (text.starts_with(" <"))
    text = text.drop_front();
  return spelling.str();
}

/// Removes one qualified name from the start of `text`, and returns its components.
std::vector<std::string> takeQualifiedName(llvm::StringRef &text) {
  std::vector<std::string> components;
  do {
    if (text.consume_front("(anonymous namespace)") || text.consume_front("{anonymous}"))
      continue;
    std::string component = text.consume_front("~") ? "~" : "";
    const llvm::StringRef word = text.take_while(isWordByte);
    if (word.empty() || llvm::isDigit(word.front()) || word.starts_with("$_"))
      break;
    text = text.substr(word.size());
    component += word;
    if (word == "operator")
      component += takeOperator(text);
    components.push_back(std::move(component));
    while (text.starts_with("<") || text.starts_with("[abi:"))
      skipBrackets(text);
  } while (text.consume_front("::"));
  return components;
}

FunctionName parseDemangledName(llvm::StringRef text) {
  // Words before a name that a parameter list directly follows are its return type. If no name has
  // such a list, the first one is the function.
  FunctionName firstName;
  text.consume_front("non-"); // `non-virtual thunk to` then parses as a return type.
  while (true) {
    std::vector<std::string> components = takeQualifiedName(text);
    if (components.empty())
      return firstName;
    if (components.back() == "decltype") {
      text = text.ltrim(' ');
      skipBrackets(text);
    } else if (text.starts_with("(")) {
      return {std::move(components), std::string(getBracketedText(text))};
    } else if (firstName.components.empty()) {
      firstName.components = std::move(components);
    }
    text = text.ltrim(" *&");
  }
}

} // namespace

std::string_view getBracketedText(std::string_view text) {
  size_t depth = 0;
  for (size_t offset = 0; offset < text.size(); ++offset)
    if (isOpeningBracket(text[offset]))
      ++depth;
    else if (isClosingBracket(text, offset) && depth-- == 1)
      return text.substr(1, offset - 1);
  return text.substr(text.empty() ? 0 : 1);
}

size_t countParameters(std::string_view parameters) {
  llvm::StringRef rest = llvm::StringRef(parameters).trim();
  if (rest.empty() || rest == "void")
    return 0;
  size_t count = 1;
  while (!rest.empty()) {
    count += rest.front() == ',';
    if (isOpeningBracket(rest.front()))
      skipBrackets(rest);
    else
      rest = rest.drop_front();
  }
  return count;
}

FunctionName parseFunctionName(std::string_view text) {
  const std::string_view symbol = text.substr(0, skipWord(text, 0));
  if (!symbol.starts_with("_Z") && !symbol.starts_with("__Z"))
    return parseDemangledName(text);
  if (symbol.size() > maxMangledBytes || countBackReferences(symbol) > maxBackReferenceCount)
    return {};
  return parseDemangledName(llvm::demangle(symbol));
}

} // namespace tracelsp::resolve
