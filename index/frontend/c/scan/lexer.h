// Tokenizes the excerpts that are parsed: statements, block headers and macro bodies.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

/// Token kinds. The kind of a single punctuation byte is that byte.
namespace token {
inline constexpr char word = 'w';
inline constexpr char number = 'n';
inline constexpr char string = 's'; ///< Includes the quotes, and the `R` of a raw string.
inline constexpr char character = 'c';
inline constexpr char shift = 'l';      ///< `<<`
inline constexpr char scope = 'q';      ///< `::`
inline constexpr char arrow = 'a';      ///< `->`
inline constexpr char paste = 'p';      ///< `##`
inline constexpr char ellipsis = 'e';   ///< `...`
inline constexpr char logical = 'g';    ///< `&&` and `||`
inline constexpr char comparison = 'o'; ///< `==`, `!=`, `<=` and `>=`
} // namespace token

/// The `#if` branch that contains a token, for an `#if` inside the excerpt.
enum class ConditionalBranch : uint8_t { Outside, First, Later };

struct Token {
  std::string_view text;
  /// For `(`, `[`, `{` and the `<` of template arguments, the distance to the closing bracket, or
  /// to the end of the statement if there is none. Otherwise 0.
  uint32_t bracketSpan = 0;
  char kind = 0;
  bool hasLeadingSpace = false;
  ConditionalBranch branch = ConditionalBranch::Outside;
  bool isAtCallSite = false; ///< It is from the statement, not from a macro body.

  bool is(std::string_view word) const { return kind == token::word && text == word; }
};

using Tokens = std::span<const Token>;

/// In `MacroBody` mode, `#` starts no directive.
enum class LexerMode : uint8_t { Code, MacroBody };

/// Replaces `tokens` with those of `text`, without comments and directives.
void tokenize(std::string_view text, LexerMode mode, std::vector<Token> &tokens);

/// Sets every `bracketSpan`. `tokenize` calls this; call it again after splicing tokens.
void matchBrackets(std::span<Token> tokens);

/// Returns the index after the token at `index`, or after its closing bracket if it has one.
inline size_t skipToken(Tokens tokens, size_t index) {
  return std::min(index + tokens[index].bracketSpan + 1, tokens.size());
}

inline char getKindAt(Tokens tokens, size_t index) {
  return index < tokens.size() ? tokens[index].kind : '\0';
}

inline Tokens sliceTokens(Tokens tokens, size_t begin, size_t end) {
  return tokens.subspan(begin, end - begin);
}

/// Returns the tokens between the bracket at `open` and its closing bracket.
Tokens getBracketContents(Tokens tokens, size_t open);

/// Removes the parentheses that enclose all of `tokens`.
Tokens stripParentheses(Tokens tokens);

/// Returns the index of the first token of `kind` outside brackets, or `tokens.size()`.
inline size_t findTopLevel(Tokens tokens, char kind, size_t from = 0) {
  while (from < tokens.size() && tokens[from].kind != kind)
    from = skipToken(tokens, from);
  return from;
}

/// Appends the comma-separated items of `tokens`; none if it is empty.
template <typename List>
void splitAtCommas(Tokens tokens, List &items) {
  for (size_t start = 0; !tokens.empty() && start <= tokens.size();) {
    const size_t comma = findTopLevel(tokens, ',', start);
    items.push_back(sliceTokens(tokens, start, comma));
    start = comma + 1;
  }
}

/// Appends the tokens as one line of source text.
void appendSpelling(Tokens tokens, std::string &text);

} // namespace tracelsp
