#pragma once

#include "index/frontend/generic/extract/call_expression.h"
#include "index/model/message_record.h"
#include "index/model/pattern.h"

#include <string>

namespace tracelsp::generic {

/// A pattern under construction; see model/pattern.h.
struct MessageText {
  std::string pattern;
  std::string placeholders;
  /// The nodes that became part of the pattern, and so are not messages of their own.
  llvm::SmallVector<const Node *, 4> usedNodes;
  TextLocation location;
  bool hasLiteral = false;
  /// Of the first format in the text that certainly has too many or too few values.
  ArgumentCounts argumentCounts = {};

  void addLiteral(std::string_view text) {
    pattern += text;
    hasLiteral |= !text.empty();
  }
  void addPlaceholder(char marker, std::string_view expression, std::string_view spec) {
    pattern += marker;
    appendEntry(placeholders, expression, spec);
  }
  /// Takes all of `other` but its pattern and its placeholders.
  void mergeSources(const MessageText &other) {
    usedNodes.append(other.usedNodes);
    if (argumentCounts.consumed == argumentCounts.passed)
      argumentCounts = other.argumentCounts;
    location = location.line == 0 ? other.location : location;
  }
  void append(const MessageText &other) {
    pattern += other.pattern;
    placeholders += other.placeholders;
    hasLiteral |= other.hasLiteral;
    mergeSources(other);
  }

  /// Appends the encoding of a placeholder and its spec, or of a field and its key.
  static void appendEntry(std::string &entries, std::string_view expression,
                          std::string_view spec) {
    entries.append(expression.substr(0, expression.find('\0'))).push_back('\0');
    entries.append(spec.substr(0, spec.find('\0'))).push_back('\0');
  }
};

} // namespace tracelsp::generic
