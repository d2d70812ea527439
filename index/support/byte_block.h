// Searches text 16 bytes at a time, with the vector extensions of GCC and Clang.
//
// A loop over single bytes mispredicts its exit once for each literal. These functions are
// inline because the spans are too short for a call through Highway's run-time dispatch.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace tracelsp {

static_assert(std::endian::native == std::endian::little, "byte 0 must be the lowest in a mask");

inline constexpr size_t byteBlockSize = 16;
using ByteBlock [[gnu::vector_size(byteBlockSize)]] = uint8_t;
/// The result of a comparison of blocks: each byte is 0 or -1.
using ByteMask = decltype(ByteBlock() == ByteBlock());

inline ByteBlock loadByteBlock(const char *bytes) {
  ByteBlock block;
  std::memcpy(&block, bytes, sizeof(block));
  return block;
}

/// Returns four bits for each byte of `mask`.
inline uint64_t packNibbles(ByteMask mask) {
  using Pairs [[gnu::vector_size(byteBlockSize)]] = uint16_t;
  using Packed [[gnu::vector_size(byteBlockSize / 2)]] = uint8_t;
  return std::bit_cast<uint64_t>(__builtin_convertvector(std::bit_cast<Pairs>(mask) >> 4, Packed));
}

/// Returns the first offset from `offset` on whose byte satisfies `matchBytes`, a function from
/// `ByteBlock` to `ByteMask`. Returns the larger of `offset` and `text.size()` if there is none.
inline size_t findByteIf(std::string_view text, size_t offset, auto matchBytes) {
  for (; offset + byteBlockSize <= text.size(); offset += byteBlockSize)
    if (const uint64_t bits = packNibbles(matchBytes(loadByteBlock(&text[offset]))))
      return offset + (std::countr_zero(bits) / 4);
  if (text.size() < byteBlockSize) {
    while (offset < text.size() &&
           matchBytes(ByteBlock{static_cast<uint8_t>(text[offset])})[0] == 0)
      ++offset;
    return offset;
  }
  if (offset >= text.size())
    return offset;
  const size_t lastBlock = text.size() - byteBlockSize;
  const uint64_t bits =
      packNibbles(matchBytes(loadByteBlock(&text[lastBlock]))) >> (4 * (offset - lastBlock));
  return std::min(offset + (std::countr_zero(bits) / 4), text.size());
}

/// Returns `text.find(needle, offset)`. On long texts it is several times faster, because it tests
/// the first and the last byte of `needle` together.
inline size_t findSubstring(std::string_view text, std::string_view needle, size_t offset = 0) {
  for (; !needle.empty() && offset + needle.size() + byteBlockSize <= text.size();
       offset += byteBlockSize) {
    const ByteMask ends =
        (loadByteBlock(&text[offset]) == static_cast<uint8_t>(needle.front())) &
        (loadByteBlock(&text[offset + needle.size() - 1]) == static_cast<uint8_t>(needle.back()));
    for (uint64_t bits = packNibbles(ends) & 0x1111111111111111; bits != 0; bits &= bits - 1)
      if (const size_t start = offset + (std::countr_zero(bits) / 4);
          text.substr(start).starts_with(needle))
        return start;
  }
  return text.find(needle, offset);
}

} // namespace tracelsp
