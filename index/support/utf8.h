// Operations on UTF-8 that may be invalid, and conversion from UTF-16. A byte that is not part of
// a valid sequence counts as one U+FFFD.
#pragma once

#include "index/support/error.h"

#include <cstddef>
#include <string>
#include <string_view>

namespace tracelsp {

inline constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";
inline constexpr std::string_view utf8ByteOrderMark = "\xEF\xBB\xBF";

/// Returns the byte count of the first character of `text`, or 0 if that sequence is invalid.
/// `text` must not be empty.
size_t getCharacterSize(std::string_view text);

/// Skips ASCII in vectorized blocks; LLVM's validators read one byte at a time.
bool isValidUtf8(std::string_view text);

/// Returns the length of `text` in UTF-16 code units.
size_t getUtf16Size(std::string_view text);

/// Returns the byte offset after `unitCount` UTF-16 code units. The result is never inside a
/// character or past the end of `text`.
size_t convertUtf16ToByteOffset(std::string_view text, size_t unitCount);

/// Returns true if `bytes` starts with a UTF-16 byte order mark, in either byte order.
bool hasUtf16ByteOrderMark(std::string_view bytes);

/// Converts `bytes`, which start with a UTF-16 byte order mark and are 2-byte aligned, to UTF-8
/// without the mark. Fails on an odd byte count or an unpaired surrogate.
Result<std::string> decodeUtf16(std::string_view bytes);

} // namespace tracelsp
