#include "index/frontend/catalog/quoted_text.h"

#include "index/frontend/c/extract/pattern_text.h"
#include "index/frontend/c/scan/lexical.h"

#include <algorithm>

namespace tracelsp {

bool takeQuotedText(std::string_view &text, std::string &value) {
  bool hasLiteral = false;
  for (uint32_t quote = 0; getByteAt(text, quote = skipSpace(text, 0)) == '"'; hasLiteral = true) {
    const uint32_t end = skipString(text, quote).offset;
    decodeLiteral(text.substr(quote, end - quote), value);
    text.remove_prefix(end);
  }
  return hasLiteral;
}

std::string_view takeCatalogLine(std::string_view &text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  if (line.ends_with('\r'))
    line.remove_suffix(1);
  return line;
}

} // namespace tracelsp
