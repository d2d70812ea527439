// Replaces the numbers of a text by fixed ones, so that lines which differ only in their numbers
// share one analysis.
#pragma once

#include "index/resolve/decode/text_span.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <optional>
#include <string>

namespace tracelsp::resolve {

struct MaskableNumber {
  TextSpan span;
  std::string_view mask; ///< No longer than the number.
};

/// Returns the first number at or after `from`, which is not inside one. Digits that are part of a
/// name (`ext4`) or of a source location (`main.c:12`) are not numbers.
std::optional<MaskableNumber> findMaskableNumber(std::string_view text, size_t from);

/// Converts offsets between a text and its masked copy.
class NumberMap {
public:
  /// Overwrites `masked` with `text`, with each number replaced unless `isKept` accepts it.
  void maskNumbers(std::string_view text, llvm::function_ref<bool(std::string_view)> isKept,
                   std::string &masked);
  void clear() { replacements_.clear(); }
  /// Returns true if a masked number of `text`, the original, has a letter.
  bool hasMaskedLetters(std::string_view text) const;
  bool isIdentity() const { return replacements_.empty(); }

  uint32_t toOriginal(uint32_t offset) const {
    return convertOffset(offset, &Replacement::masked, &Replacement::original);
  }
  TextSpan toOriginal(TextSpan span) const {
    return {toOriginal(span.begin), toOriginal(span.end)};
  }
  uint32_t toMasked(uint32_t offset) const {
    return convertOffset(offset, &Replacement::original, &Replacement::masked);
  }

private:
  struct Replacement {
    TextSpan original;
    TextSpan masked;
  };

  uint32_t convertOffset(uint32_t offset, TextSpan Replacement::*from,
                         TextSpan Replacement::*to) const;

  llvm::SmallVector<Replacement, 8> replacements_;
};

} // namespace tracelsp::resolve
