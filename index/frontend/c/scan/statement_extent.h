// Finds the end of a statement.
#pragma once

#include "index/frontend/c/scan/structural_index.h"

#include <llvm/ADT/SmallVector.h>

namespace tracelsp {

struct StatementExtent {
  /// The offset of its `;`, of the `{` of its block, or of the `}` that truncates it.
  uint32_t end = 0;
  /// It contains no directive and no unclosed bracket, so the scanner can skip it.
  bool isSkippable = true;
  bool hasParenthesis = false;
  bool hasTextLiteral = false; ///< It has a string with a space, a `%` or an escape.
};

class StatementExtentFinder {
public:
  StatementExtentFinder(std::string_view text, const StructuralIndex &structure)
      : text_(text), structure_(structure) {}

  /// Returns the extent of the statement that starts at `start` and ends after `minEnd`. `start`
  /// must not decrease between calls.
  StatementExtent findExtent(uint32_t start, uint32_t minEnd);

  /// Returns the offsets of the string literals that the last `findExtent` passed.
  std::span<const uint32_t> getQuotes() const { return quotes_; }

private:
  bool opensInitializer(uint32_t brace) const;

  std::string_view text_;
  const StructuralIndex &structure_;
  /// Before this offset a parenthesis is unclosed, so a `;` ends a statement at any depth.
  uint32_t unbalancedEnd_ = 0;
  llvm::SmallVector<uint32_t, 16> quotes_;
};

} // namespace tracelsp
