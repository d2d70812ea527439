// Turns a log line into the texts that a program may have printed, by undoing what carried them.
#pragma once

#include "index/resolve/decode/decoded_text.h"

#include <llvm/ADT/SmallVector.h>

#include <optional>
#include <span>

namespace tracelsp::resolve {

/// One interpretation of a line.
struct Decoding {
  enum Kind : uint8_t {
    Plain,
    Unescaped,    ///< The whole line with escapes, entities or typographic quotes replaced.
    MessageField, ///< The field that a record names as its message.
    OtherField,
  };

  DecodedText text;
  Kind kind = Plain;
};

/// Returns the interpretations of `line`, the default first. They refer to `line` and `arena`.
llvm::SmallVector<Decoding, 2> decodeLine(const DecodedText &line, llvm::BumpPtrAllocator &arena);

/// Splits `text` at embedded CR and LF, drops empty parts and sets each `contentBegin`. Returns at
/// least one part.
llvm::SmallVector<DecodedText, 1> splitAtLineBreaks(const DecodedText &text);

/// Returns the offset of the payload if `line` is a CRI record with `tag`: `P` for a partial line
/// and `F` for a full or final one.
std::optional<size_t> findContainerPayload(std::string_view line, char tag);

/// Returns `first` followed by each of `pieces`, with `separator` before each. The appended bytes
/// map to the end of the first line.
DecodedText appendPieces(const DecodedText &first, std::span<const std::string_view> pieces,
                         std::string_view separator, llvm::BumpPtrAllocator &arena);

} // namespace tracelsp::resolve
