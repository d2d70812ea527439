#include "index/query/location_pattern.h"

#include <llvm/ADT/StringRef.h>

namespace tracelsp {

bool hasPathSuffix(std::string_view path, std::string_view suffix) {
  llvm::StringRef rest = path;
  return rest.consume_back(suffix) && (rest.empty() || rest.ends_with("/"));
}

bool coversLine(const Message &message, uint32_t line) {
  return (message.getLine() <= line && line <= message.getRange().end.line) ||
         message.getGuardLine() == line;
}

bool LocationPattern::matchesMessage(const Message &message) const {
  if (line != 0 && !coversLine(message, line))
    return false;
  for (llvm::StringRef prefix = message.getPath();; prefix = prefix.rsplit('/').first) {
    if (path.empty() || hasPathSuffix(prefix, path))
      return true;
    if (!prefix.contains('/'))
      return false;
  }
}

LocationPattern parseLocationPattern(std::string_view text) {
  llvm::StringRef path = text;
  path.consume_back(":");
  uint32_t line = 0;
  for (int field = 0; field < 2; ++field) {
    uint32_t number = 0;
    if (path.rsplit(':').second.getAsInteger(10, number))
      break;
    line = number;
    path = path.rsplit(':').first;
  }
  return {path.str(), line};
}

} // namespace tracelsp
