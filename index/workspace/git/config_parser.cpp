#include "index/workspace/git/config_parser.h"

#include "index/support/utf8.h"

#include <llvm/ADT/StringExtras.h>

namespace tracelsp {
namespace {

/// Each variable copies its section header, so longer headers would cost quadratic memory.
constexpr size_t maxSectionBytes = 4096;

std::string takeLowerCaseName(llvm::StringRef &text) {
  const llvm::StringRef name =
      text.take_while([](char byte) { return llvm::isAlnum(byte) || byte == '-' || byte == '.'; });
  text = text.substr(name.size()).ltrim(" \t");
  return name.lower();
}

char unescapeValueByte(char byte) {
  const size_t index = std::string_view("ntb").find(byte);
  return index == std::string_view::npos ? byte : "\n\t\b"[index];
}

/// Removes a value from `text`, up to an unquoted byte in `terminators` or the end of the line.
std::string takeValue(llvm::StringRef &text, llvm::StringRef terminators) {
  std::string value;
  size_t trimmedSize = 0;
  bool isQuoted = false;
  while (!text.empty() && text.front() != '\n' &&
         (isQuoted || !terminators.contains(text.front()))) {
    if (text.consume_front("\\\n") || text.consume_front("\\\r\n"))
      continue;
    const bool isEscaped = text.size() > 1 && text.consume_front("\\");
    const char byte = text.front();
    text = text.drop_front();
    if (byte == '"' && !isEscaped) {
      isQuoted = !isQuoted;
    } else if (isEscaped || isQuoted || !llvm::isSpace(byte)) {
      value += isEscaped ? unescapeValueByte(byte) : byte;
      trimmedSize = value.size();
    } else if (!value.empty()) {
      value += byte;
    }
  }
  value.resize(trimmedSize);
  return value;
}

} // namespace

std::vector<GitVariable> parseGitConfig(std::string_view text) {
  std::vector<GitVariable> variables;
  GitVariable header;
  llvm::StringRef rest = text;
  rest.consume_front(utf8ByteOrderMark);
  for (rest = rest.ltrim(); !rest.empty(); rest = rest.ltrim()) {
    if (rest.consume_front("[")) {
      header.section = takeLowerCaseName(rest).substr(0, maxSectionBytes);
      header.subsection = takeValue(rest, "]").substr(0, maxSectionBytes);
      if (rest.consume_front("]"))
        continue;
    } else if (llvm::isAlpha(rest.front())) {
      GitVariable &variable = variables.emplace_back(header);
      variable.name = takeLowerCaseName(rest);
      if (rest.consume_front("="))
        variable.value = takeValue(rest, "#;");
    }
    rest = rest.split('\n').second;
  }
  return variables;
}

} // namespace tracelsp
