// Classifies the text next to a match by its shape alone: a log prefix or suffix, or part of a
// sentence that the match fails to explain.
#pragma once

#include "index/resolve/decode/decoded_text.h"

namespace tracelsp::resolve {

struct Boundary {
  enum Kind : uint8_t {
    LineEdge,  ///< There is no text on that side.
    Delimiter, ///< Typical of a prefix or suffix, such as `]` or ` key=`.
    Token,     ///< A token that is not a plain word, or punctuation without a space.
    Sentence,  ///< The neighbouring text runs into the match.
  };

  Kind kind = LineEdge;
  uint8_t wordPairCount = 0; ///< See `countWordPairs`.
};

/// Returns the number of adjacent lower-case word pairs near the start of `text`, up to a small
/// limit. Prefixes and identifiers have few, so each pair suggests a message's own text.
unsigned countWordPairs(std::string_view text);

Boundary classifyStart(const DecodedText &text, size_t offset);
Boundary classifyEnd(std::string_view text, size_t offset);

} // namespace tracelsp::resolve
