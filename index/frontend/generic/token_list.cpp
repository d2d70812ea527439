#include "index/frontend/generic/token_list.h"

namespace tracelsp::generic {
namespace {

constexpr unsigned maxTypeArgumentTokenCount = 128;

bool canBeInTypeArguments(char kind) {
  return kind != token::none && kind != ';' && kind != token::comparison &&
         kind != token::logicalAnd && kind != token::logicalOr && !token::isCloser(kind);
}

} // namespace

uint32_t TokenList::skipTypeArguments(uint32_t open) const {
  if (getKind(open) != '<')
    return open;
  int depth = 0;
  uint32_t index = open;
  for (unsigned count = 0;
       count < maxTypeArgumentTokenCount && canBeInTypeArguments(getKind(index));
       ++count, index = getNext(index)) {
    depth += getKind(index) == '<' ? 1 : 0;
    if (getKind(index) == '>' && --depth == 0)
      return index + 1;
  }
  return open;
}

uint32_t TokenList::findTypeArgumentsStart(uint32_t close) const {
  int depth = 0;
  uint32_t index = close;
  for (unsigned count = 0; count < maxTypeArgumentTokenCount && index != getParent(close) &&
                           canBeInTypeArguments(getKind(index));
       ++count, index = getPrevious(index)) {
    depth += getKind(index) == '>' ? 1 : 0;
    if (getKind(index) == '<' && --depth == 0)
      return index;
  }
  return noToken;
}

} // namespace tracelsp::generic
