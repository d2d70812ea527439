// Splits a format string into its text and its conversions.
#pragma once

#include "index/rules/rule.h"

#include <llvm/ADT/SmallVector.h>

namespace tracelsp {

struct FormatPiece {
  enum class Kind : uint8_t {
    Text,
    Conversion,
    ErrorText, ///< `%m`, which takes no argument.
    Gap,       ///< A macro whose value is not known.
  };

  Kind kind = Kind::Text;
  std::string_view text; ///< The literal text, or the spelling of the conversion.
  char marker = 0;
  unsigned argument = noArgument; ///< 0-based index among the format's values.
};

/// Replaces each macro with an unknown value in a format.
inline constexpr char formatGap = '\x10';

/// Splits `format` into `pieces` and returns the number of values that it consumes. Each gap
/// outside a conversion consumes `valuesPerGap` values.
unsigned splitFormat(std::string_view format, Dialect dialect, unsigned valuesPerGap,
                     llvm::SmallVectorImpl<FormatPiece> &pieces);

/// Infers the dialect of `format` from its conversions.
Dialect guessDialect(std::string_view format);

} // namespace tracelsp
