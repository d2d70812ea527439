// A pattern under construction, with its placeholders. See model/pattern.h.
#pragma once

#include "index/frontend/c/scan/lexer.h"
#include "index/model/message_record.h"
#include "index/model/pattern.h"

namespace tracelsp {

/// Appends the value of a string or character literal, with its escapes decoded. U+FFFD replaces
/// each marker byte and each NUL.
void decodeLiteral(std::string_view spelling, std::string &out);

/// Returns the offset of the first `\0` escape in the literal `spelling`, or `npos`.
size_t findNulEscape(std::string_view spelling);

struct PatternText {
  std::string pattern;
  std::string placeholders;
  /// The offset in `pattern` of the first call-site literal, after any prefix that wrappers add.
  size_t callSiteStart = std::string::npos;
  ArgumentCounts argumentCounts; ///< Of a format in the text, if they differ.

  void clear() {
    argumentCounts = {};
    pattern.clear();
    placeholders.clear();
    callSiteStart = std::string::npos;
  }

  void addPlaceholder(char marker, std::string_view expression, std::string_view spec = {});
  void addPlaceholder(char marker, Tokens expression, std::string_view spec = {});
  /// `choices` are separated by `marker::choiceOr`.
  void addChoice(std::string_view choices, Tokens expression, std::string_view spec = {});
};

} // namespace tracelsp
