#include "index/frontend/generic/scan/bracket_matcher.h"

#include <array>

namespace tracelsp::generic {
namespace {

/// A closing bracket ends at most this many unclosed groups.
constexpr unsigned maxUnclosedGroupCount = 8;

/// The kind of the opening bracket for each closing one, and for itself.
constexpr std::array<char, 256> openerTable = [] {
  std::array<char, 256> table = {};
  table['('] = table[')'] = '(';
  table['['] = table[']'] = '[';
  table['{'] = table['}'] = '{';
  table[token::templateOpen] = table[token::templateClose] = token::templateOpen;
  return table;
}();

char getOpenerKind(const Token &current) {
  return openerTable[static_cast<uint8_t>(current.kind)];
}

/// Returns false at the first bracket without a partner.
bool matchBalancedBrackets(std::span<Token> tokens) {
  uint32_t open = noToken;
  for (uint32_t index = 0; index < tokens.size(); ++index) {
    Token &current = tokens[index];
    current.parent = open;
    current.next = index + 1;
    const char openerKind = getOpenerKind(current);
    if (openerKind == token::none)
      continue;
    if (openerKind == current.kind) {
      open = index;
      continue;
    }
    if (open == noToken || tokens[open].kind != openerKind)
      return false;
    tokens[open].next = index + 1;
    open = tokens[open].parent;
  }
  return open == noToken;
}

/// Returns the bracket that `closer` closes, among `open` and those around it, or `noToken`.
uint32_t findPartner(std::span<const Token> tokens, uint32_t open, const Token &closer) {
  uint32_t innermost = noToken;
  for (unsigned count = 0; count < maxUnclosedGroupCount && open != noToken;
       ++count, open = tokens[open].parent) {
    if (tokens[open].kind != getOpenerKind(closer)) {
      if (tokens[open].kind == '{' && closer.kind != token::templateClose)
        break;
      continue;
    }
    if (!closer.startsLine || tokens[open].indent == closer.indent)
      return open;
    innermost = innermost == noToken ? open : innermost;
  }
  return innermost;
}

void matchBracketsByIndentation(std::span<Token> tokens, bool hasBlockBraces) {
  uint32_t open = noToken;
  const auto closeGroup = [&](uint32_t next) {
    tokens[open].next = next;
    open = tokens[open].parent;
  };
  for (uint32_t index = 0; index < tokens.size(); ++index) {
    Token &current = tokens[index];
    if (token::isCloser(current.kind)) {
      const uint32_t partner = findPartner(tokens, open, current);
      if (partner == noToken)
        current.kind = token::other;
      while (partner != noToken && open != partner)
        closeGroup(index);
    } else if (current.startsLine) {
      while (open != noToken && (tokens[open].kind != '{' || !hasBlockBraces) &&
             current.indent <= tokens[open].indent)
        closeGroup(index);
    }
    current.parent = open;
    current.next = index + 1;
    if (token::isOpener(current.kind))
      open = index;
    else if (token::isCloser(current.kind))
      closeGroup(index + 1);
  }
  while (open != noToken)
    closeGroup(tokens.size());
}

} // namespace

void matchBrackets(std::span<Token> tokens, bool hasBlockBraces) {
  if (!matchBalancedBrackets(tokens))
    matchBracketsByIndentation(tokens, hasBlockBraces);
}

} // namespace tracelsp::generic
