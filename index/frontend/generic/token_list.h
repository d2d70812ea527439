// The tokens of one file, linked into a tree by their brackets.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tracelsp::generic {

/// The kind of any other punctuation token is its character.
namespace token {
inline constexpr char none = '\0'; ///< Outside the list.
inline constexpr char word = 'w';
inline constexpr char number = '0';
inline constexpr char string = '"'; ///< A string or character literal, with its prefix and quotes.
/// Opens an interpolated string. It contains `templateText` tokens and `{}` groups.
inline constexpr char templateOpen = 't';
inline constexpr char templateClose = 'T';
inline constexpr char templateText = 'x';
inline constexpr char formatSpec = 'f';   ///< The `!r:>8` that ends an interpolation.
inline constexpr char arrow = 'a';        ///< `=>`
inline constexpr char thinArrow = 'r';    ///< `->`
inline constexpr char scope = 's';        ///< `::`
inline constexpr char comparison = 'c';   ///< `==`, `!=`, `<=` or `>=`
inline constexpr char logicalAnd = 'A';   ///< `&&`
inline constexpr char logicalOr = 'O';    ///< `||` or `??`
inline constexpr char ellipsis = 'e';     ///< `...`
inline constexpr char appendAssign = 'p'; ///< `+=`
inline constexpr char increment = 'i';    ///< `++` or `--`
inline constexpr char regex = 'R';
inline constexpr char other = 'o'; ///< Any other operator, or a closing bracket without a partner.

constexpr bool isOpener(char kind) {
  return kind == '(' || kind == '{' || kind == '[' || kind == templateOpen;
}
constexpr bool isCloser(char kind) {
  return kind == ')' || kind == '}' || kind == ']' || kind == templateClose;
}
constexpr bool startsString(char kind) {
  return kind == string || kind == templateOpen;
}
} // namespace token

inline constexpr uint32_t noToken = UINT32_MAX;

struct Token {
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t line = 0;
  uint32_t parent = noToken; ///< The enclosing opening bracket; for a closing one, its partner.
  uint32_t next = 0;         ///< The index after this token, or after the group that it opens.
  char kind = token::none;
  bool startsLine = false;
  uint16_t indent = 0; ///< Of the token's line, in bytes.
};

/// A half-open range of token indexes.
struct TokenRange {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool empty() const { return begin >= end; }
};

/// Every getter accepts any index, and treats one outside the list as a `token::none`.
struct TokenList {
  std::string_view text;
  std::vector<Token> items;

  uint32_t size() const { return items.size(); }
  const Token &operator[](uint32_t index) const {
    static constexpr Token missing = {.next = noToken, .startsLine = true};
    return index < items.size() ? items[index] : missing;
  }
  char getKind(uint32_t index) const { return (*this)[index].kind; }
  uint32_t getParent(uint32_t index) const { return (*this)[index].parent; }
  uint32_t getNext(uint32_t index) const { return index < size() ? items[index].next : size(); }
  /// Returns the token before `index`, or the opening bracket of the group that ends there.
  uint32_t getPrevious(uint32_t index) const {
    return token::isCloser(getKind(index - 1)) ? getParent(index - 1) : index - 1;
  }
  std::string_view getText(uint32_t index) const {
    const Token &current = (*this)[index];
    return {text.data() + current.begin, current.end - current.begin};
  }
  std::string_view getText(TokenRange range) const {
    if (range.empty() || range.end > size())
      return {};
    return {text.data() + items[range.begin].begin, text.data() + items[range.end - 1].end};
  }
  bool isWord(uint32_t index, std::string_view word) const {
    return getKind(index) == token::word && getText(index) == word;
  }
  /// Returns the tokens inside the group that `open` opens, which may lack its closing bracket.
  TokenRange getContents(uint32_t open) const {
    const uint32_t next = getNext(open);
    const bool isClosed = token::isCloser(getKind(next - 1)) && getParent(next - 1) == open;
    return {open + 1, isClosed ? next - 1 : next};
  }
  /// Returns the first token of `kind` in `range` outside its groups, or `range.end`.
  uint32_t find(TokenRange range, char kind) const {
    for (uint32_t index = range.begin; index < range.end && index < size(); index = getNext(index))
      if (items[index].kind == kind)
        return index;
    return range.end;
  }
  /// Like `find`, for a word.
  uint32_t findWord(TokenRange range, std::string_view word) const {
    for (uint32_t index = range.begin; index < range.end && index < size(); index = getNext(index))
      if (isWord(index, word))
        return index;
    return range.end;
  }
  /// Returns the index after the type arguments that the `<` at `open` opens, or `open` if no such
  /// list starts there.
  uint32_t skipTypeArguments(uint32_t open) const;
  /// Returns the `<` that the `>` at `close` closes, or `noToken`.
  uint32_t findTypeArgumentsStart(uint32_t close) const;
};

} // namespace tracelsp::generic
