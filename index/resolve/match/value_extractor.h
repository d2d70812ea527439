// Extracts the text that each placeholder of a pattern line printed.
#pragma once

#include "index/resolve/resolver.h"
#include "index/resolve/retrieve/pattern_line.h"

#include <llvm/ADT/SmallVector.h>

namespace tracelsp::resolve {

/// The text that one statement printed on a line.
struct PrintedText {
  std::string_view text; ///< Ends where the last placeholder must end.
  size_t from = 0;       ///< The earliest start of the first placeholder.
  bool startIsKnown = true;
  bool endIsKnown = true;
};

/// Appends to `values`, and the span of each value to `spans`. Appends nothing if `line` of
/// `message` does not match.
void extractValues(const Message &message, const PatternLine &line, const PrintedText &printed,
                   std::vector<Value> &values, llvm::SmallVectorImpl<TextSpan> &spans);

struct PlaceholderSource {
  std::string_view expr;
  std::string_view spec;
};
/// Returns the expression and format specification of each placeholder of `line`.
llvm::SmallVector<PlaceholderSource, 8> getPlaceholderSources(const Message &message,
                                                              const PatternLine &line);

} // namespace tracelsp::resolve
