// Reverses the escaping that terminals, collectors and documents apply to a line of text.
#pragma once

#include "index/resolve/decode/decoded_text.h"

namespace tracelsp::resolve {

enum class Escaping : uint8_t {
  Backslash,    ///< JSON and C escapes, syslog's `#012` and `^[`.
  DoubledQuote, ///< CSV.
  Document,     ///< HTML entities, typographic quotes and no-break spaces.
};

/// Removes colour codes, NULs and the line ending.
DecodedText removeTerminalCodes(const DecodedText &source, llvm::BumpPtrAllocator &arena);

/// Returns `source` with its escapes decoded and then `removeTerminalCodes` applied.
DecodedText unescape(const DecodedText &source, Escaping escaping, llvm::BumpPtrAllocator &arena);

/// Decodes the inside of a JSON array of byte values, as `journalctl -o json` writes it.
DecodedText decodeByteArray(const DecodedText &source, llvm::BumpPtrAllocator &arena);

} // namespace tracelsp::resolve
