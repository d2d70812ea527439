// Finds the fields of a JSON, logfmt, CSV or XML record that may hold a message. The scan is
// tolerant, because records are often truncated or follow a prefix, which a parser would reject.
#pragma once

#include "index/resolve/decode/decoded_text.h"

#include <llvm/ADT/SmallVector.h>

namespace tracelsp::resolve {

/// Ordered by how likely the field is to be the record's message.
enum class FieldRole : uint8_t { Other, ErrorText, Message };

struct RecordField {
  DecodedText value; ///< With its escapes decoded.
  FieldRole role = FieldRole::Other;
};

/// Appends the fields of `record`. A field that is itself a record with a message field is replaced
/// by its own fields.
void findRecordFields(const DecodedText &record, llvm::BumpPtrAllocator &arena,
                      llvm::SmallVectorImpl<RecordField> &fields);

} // namespace tracelsp::resolve
