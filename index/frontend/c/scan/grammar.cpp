#include "index/frontend/c/scan/grammar.h"

#include "index/frontend/c/scan/lexical.h"

#include <algorithm>

namespace tracelsp {
namespace {

/// A pattern ends at the first whitespace that is not quoted, escaped or in a character class.
size_t getLexPatternLength(std::string_view line) {
  char closingByte = '\0';
  size_t offset = 0;
  for (; offset < line.size() && (closingByte != '\0' || !isSpaceByte(line[offset])); ++offset) {
    if (line[offset] == '\\')
      ++offset;
    else if (closingByte != '\0')
      closingByte = line[offset] == closingByte ? '\0' : closingByte;
    else if (line[offset] == '"' || line[offset] == '[')
      closingByte = line[offset] == '"' ? '"' : ']';
  }
  return std::min(offset, line.size());
}

/// Returns the length of the prefix of `line` that is not C. `section` is 0 or 1.
size_t getLexSyntaxLength(std::string_view line, unsigned section) {
  if (line.empty() || isSpaceByte(line[0]) || line[0] == '}' || line.starts_with("/*"))
    return 0;
  return section == 0 ? line.size() : getLexPatternLength(line);
}

} // namespace

void maskGrammarSyntax(std::string &text, CSourceKind kind) {
  unsigned section = 0;
  bool isInCode = false;
  for (size_t start = 0; start < text.size() && section < 2;) {
    const size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line(text.data() + start, end - start);
    if (line.starts_with("%%")) {
      ++section;
      text.replace(start, 2, grammarSectionEnd);
    } else if (line.starts_with("%{") || line.starts_with("%}")) {
      isInCode = line[1] == '{';
      text.replace(start, 2, " ;");
    } else if (line.starts_with("%top{")) {
      isInCode = true;
      text.replace(start, 5, "    ;");
    } else if (kind == CSourceKind::Lex && !isInCode) {
      if (const size_t length = getLexSyntaxLength(line, section)) {
        text.replace(start, length, length, ' ');
        text[start] = ';';
      }
    }
    start = end + 1;
  }
}

} // namespace tracelsp
