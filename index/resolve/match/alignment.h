// Aligns a pattern line with a log line that it does not match, token by token, to measure how
// close they are.
#pragma once

#include "index/resolve/retrieve/term_statistics.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <array>
#include <optional>
#include <vector>

namespace tracelsp::resolve {

struct EditCosts {
  Bits wordGap = 0;     ///< A word that only one side has.
  Bits symbolGap = 0;   ///< Likewise for a number or punctuation.
  Bits replacement = 0; ///< One word in place of another.
  Bits truncation = 0;  ///< The line ends before the pattern does.
  Bits wordInValue = 0; ///< Keeps a placeholder from spanning a sentence to gain one word.
};

struct Alignment {
  Bits score = 0; ///< The information of the shared tokens, minus edit and boundary costs.
  TextSpan span;  ///< In the log line.
};

class Aligner {
public:
  /// Returns the cost of leaving the text before (or after) an offset unexplained.
  using BoundaryCost = llvm::function_ref<Bits(size_t)>;

  Aligner(TermStatistics &statistics, EditCosts costs) : statistics_(statistics), costs_(costs) {}

  /// Sets the log line for later `align` calls. An alignment starts at or after `from`.
  void setText(std::string_view text, size_t from, BoundaryCost getStartCost);
  /// Returns the best alignment if it scores above `minScore`.
  std::optional<Alignment> align(std::string_view patternLine, Bits minScore,
                                 BoundaryCost getEndCost);

  /// Only this many bytes of a log line are aligned.
  static constexpr size_t maxTextBytes = 1024;

private:
  struct Token {
    enum Kind : uint8_t { Letters, Number, Punctuation, AnyPlaceholder, NumberPlaceholder };

    uint64_t hash = 0;
    TextSpan span;
    Bits information = 0;
    Bits startCost = 0;
    Kind kind = Punctuation;
    bool isUpperCase = false; ///< Such a word is seldom the same word in another version.
  };

  void tokenize(std::string_view text, size_t from, std::vector<Token> &tokens);
  Bits getGapCost(const Token &token) const;
  Bits scorePair(const Token &expected, const Token &actual) const;

  TermStatistics &statistics_;
  EditCosts costs_;
  std::string_view text_;
  std::array<size_t, 2> quoteEnds_ = {}; ///< After the last single and the last double quote.
  std::vector<Token> textTokens_;
  std::vector<Token> patternTokens_;
};

} // namespace tracelsp::resolve
