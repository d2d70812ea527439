// Finds the `key=value` and `"key":value` pairs of a log line, in any order and after any prefix.
#pragma once

#include "index/resolve/decode/decoded_text.h"

#include <llvm/ADT/SmallVector.h>

#include <span>

namespace tracelsp::resolve {

struct PrintedField {
  std::string_view key;
  std::string_view value; ///< Without its quotes, and with its escapes decoded.
  TextSpan span;          ///< In the log line, from the key to the end of the value.
  uint8_t depth = 0;      ///< The number of fields whose values contain this one.
};

using PrintedFields = llvm::SmallVector<PrintedField, 16>;

/// Returns the fields of `text` in order, each before those in its value. They refer to `text` and
/// `arena`. An unquoted value may contain spaces: it ends at the next key.
PrintedFields findPrintedFields(const DecodedText &text, llvm::BumpPtrAllocator &arena);

/// Returns the field that a statement with the text at `messageSpan` wrote under `key`, or null. A
/// logger may qualify the key with a group, and writes its own fields, such as `time`, first.
const PrintedField *findFieldByKey(std::span<const PrintedField> fields, std::string_view key,
                                   TextSpan messageSpan);

} // namespace tracelsp::resolve
