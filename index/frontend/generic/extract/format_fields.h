// Splits a format of one of the generic front end's languages into its text and its fields.
#pragma once

#include "index/frontend/generic/language_syntax.h"

#include <llvm/ADT/SmallVector.h>

namespace tracelsp::generic {

struct FormatField {
  /// The text, which keeps the markers of the format; or the spelling of a field.
  std::string_view text;
  char marker = '\0';               ///< Of a field; NUL for text.
  unsigned valueIndex = noArgument; ///< For a field that takes a positional value.
  std::string_view name = {};       ///< For `{name}` and `%(name)s`.
  std::string_view accessor = {};   ///< The `.size` of `{0.size}`.
  bool printsVerbatim = false;      ///< It prints a string as it is.
};

struct SplitFormat {
  llvm::SmallVector<FormatField, 8> fields;
  unsigned valueCount = 0; ///< How many positional values the fields consume.
  /// No field is named, numbered or malformed, so a call must pass exactly `valueCount` values.
  bool isSequential = true;

  bool hasField() const;
};

/// A `Dialect::Guess` selects the first of `FormatSyntax::guessedDialects` that finds a field.
SplitFormat splitFormatFields(std::string_view format, Dialect dialect, const FormatSyntax &syntax);

} // namespace tracelsp::generic
