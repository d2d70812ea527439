// Lines that only the previous line explains: a statement's next line, or the rest of a value.
#pragma once

#include "index/resolve/resolver.h"
#include "index/resolve/sequence/composite_line.h"

#include <string>

namespace tracelsp::resolve {

/// The state of the program's output at the end of a line.
struct OutputCursor {
  Message message;
  PatternLine line;
  std::string prefix; ///< The line's log prefix.
  /// The statement may still be printing a value.
  bool isInValue = false;
  /// That value is visibly incomplete: it is empty or ends in an opening bracket.
  bool isValueOpen = false;
  /// That value has several words, as a dump does.
  bool isValueLong = false;
  size_t continuedLineCount = 0; ///< Of the value.
  /// The number of lines since the last one that matched by itself.
  size_t inferredLineCount = 0;
  /// Of the line on which the statement's output started.
  Status status = Status::Continuation;

  /// Returns the cursor after `piece` ended `text`, whose log prefix has `prefixSize` bytes.
  static OutputCursor makeAfter(const LinePiece &piece, std::string_view text, size_t prefixSize);

  /// Returns true if `nextLine` is a later line of the same execution of the statement.
  bool precedes(const Message &next, const PatternLine &nextLine) const {
    return next == message && nextLine.span.begin > line.span.begin;
  }
};

struct Continuation {
  enum Kind : uint8_t {
    Statement, ///< The statement's next line, or a nearby statement that has no word.
    OpenValue, ///< More of a value that is visibly incomplete, indented or already continued.
    LongValue, ///< Possibly more of a streamed object.
  };

  LinePiece piece;
  Kind kind = Statement;
  size_t prefixSize = 0;
};

std::optional<Continuation> findContinuation(const OutputCursor &cursor,
                                             const DecodedText &decoded);

/// Matches `line` against all of `text` after its log prefix.
std::optional<LinePiece> matchWholeText(const Message &message, const PatternLine &line,
                                        std::string_view text, size_t prefixSize);

} // namespace tracelsp::resolve
