// The extraction result for one file, as the arrays of one blob. Read it through model/message.h.
#pragma once

#include "index/model/enable_condition.h"
#include "index/model/level.h"
#include "index/model/rule_origin.h"
#include "index/model/source_range.h"
#include "index/support/blob.h"

#include <array>
#include <cstdint>

namespace tracelsp {

/// The arrays of `IndexedFile::extracted`, in order.
enum ExtractedArray : unsigned {
  ExtractedMessages,  ///< MessageRecord: the originals in source order, then the translations.
  ExtractedStyles,    ///< StyleRecord.
  ExtractedFunctions, ///< FunctionRecord, in source order.
  ExtractedStrings,
  ExtractedDependencies, ///< The sorted hashes of the names that extraction looked up.
  ExtractedEnableTerms,  ///< EnableTermRecord.
  ExtractedTranslations, ///< TranslationRecord, one for each translation in `ExtractedMessages`.
  ExtractedArgumentMismatches, ///< ArgumentMismatchRecord, in source order.
  ExtractedLiteralBreaks,      ///< LiteralBreakRecord, in source order.
};

/// How the text of a message maps to log lines.
enum class LineFlow : uint8_t {
  Open,      ///< Only its own newlines end a line: other statements may print before and after it.
  Record,    ///< The logger starts a line, possibly with a log prefix, and ends it.
  Starts,    ///< The logger starts a line; a `Continues` message may append to it.
  Continues, ///< Appends to the previous line, as the kernel's `pr_cont` does.
  Stored,    ///< Written to a buffer or a variable, which another statement may print.
};

/// What the program does with the text of a message.
enum class MessageRole : uint8_t {
  Output,    ///< Prints it, or may print it.
  Assertion, ///< Prints it when a condition fails; the text is that condition.
  Data,      ///< Compares it, parses input with it, or does not compile it.
};

/// Where the text of a message is defined, if not at the call: a macro, a constant or a catalog.
struct TextLocation {
  std::string_view path;
  uint32_t line = 0; ///< 1-based; 0 if the text is at the call.

  bool operator==(const TextLocation &) const = default;
};

struct MessageRecord {
  Range range;
  uint32_t byteColumn = 0;
  uint32_t guardLine = 0;
  Slice pattern;
  uint32_t placeholdersSize = 0; ///< The placeholders follow the pattern in the strings.
  uint32_t function = noFunction;
  uint32_t style = 0;
};

/// A translation is a copy of its original's `MessageRecord` with another pattern.
struct TranslationRecord {
  uint32_t originalIndex = 0;
  Slice locale;
};

/// The number of arguments that a format consumes, and the number that the call passes to it.
struct ArgumentCounts {
  uint32_t consumed = 0;
  uint32_t passed = 0;
};

/// A message whose `counts` differ.
struct ArgumentMismatchRecord {
  uint32_t messageIndex = 0;
  ArgumentCounts counts;
};

/// A line break in the source of a message's text, with no whitespace on either side.
struct LiteralBreakRecord {
  uint32_t messageIndex = 0;
  Position position; ///< The end of `before`.
  Slice before;
  Slice after;
};

/// The attributes that many messages of a file share.
struct StyleRecord {
  Slice callee;
  Slice guard;
  Slice category;
  Slice originDetail;
  Slice textPath;
  uint32_t textLine = 0;
  uint32_t firstEnableTerm = 0;
  uint8_t enableTermCount = 0;
  OriginKind originKind = OriginKind::None;
  Level level = Level::Text;
  LineFlow flow = LineFlow::Stored;
  MessageRole role = MessageRole::Output;
  std::array<uint8_t, 3> padding = {};
};

/// The stored form of `EnableTerm`.
struct EnableTermRecord {
  Slice text;
  Slice option;
  MergePolicy merge;
  EnableKind kind = EnableKind::Condition;
  std::array<uint8_t, 3> padding = {};
};

} // namespace tracelsp
