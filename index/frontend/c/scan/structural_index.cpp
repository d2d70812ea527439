#include "index/frontend/c/scan/structural_index.h"

#include <algorithm>

// Highway compiles this file once for each instruction set and selects one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/frontend/c/scan/structural_index.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tracelsp::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t chunkBytes = 64;
constexpr size_t lookaheadBytes = 2;
constexpr size_t prefetchDistance = 2048;

/// Returns a table with each of `bytes` at its low nibble. The low nibbles must differ.
consteval NibbleTable makeNibbleTable(std::string_view bytes) {
  NibbleTable table = {1}; // An unused slot holds a byte of another slot, so it never matches.
  for (const char byte : bytes)
    table[byte & 0xF] = byte;
  return table;
}

alignas(16) constexpr NibbleTable triggerBytes = makeNibbleTable("{}\"'/#");
alignas(16) constexpr NibbleTable nestingBytes = makeNibbleTable("();");

using ChunkTag = hn::CappedTag<uint8_t, chunkBytes>;

/// Reads `chunkBytes + lookaheadBytes` bytes. ORs the bytes of the chunk into `allBytes`, and sets
/// the lanes of `carriageReturns` that had one.
HWY_INLINE void indexChunk(const uint8_t *bytes, const TrigramTables &trigrams,
                           StructuralBitmaps &chunk, hn::Vec<ChunkTag> &allBytes,
                           hn::Mask<ChunkTag> &carriageReturns) {
  const ChunkTag tag;
  uint64_t triggers = 0;
  uint64_t nesting = 0;
  uint64_t newlines = 0;
  HWY_UNROLL(4)
  for (size_t lane = 0; lane < chunkBytes; lane += hn::Lanes(tag)) {
    const auto input = hn::LoadU(tag, bytes + lane);
    const auto lowNibbles = hn::And(input, hn::Set(tag, 0xF));
    const auto next = hn::LoadU(tag, bytes + lane + 1);
    const auto lookUp = [&](const NibbleTable &table) HWY_ATTR {
#if HWY_TARGET == HWY_SCALAR
      return hn::Set(tag, table[hn::GetLane(lowNibbles)]);
#else
      return hn::TableLookupBytes(hn::LoadDup128(tag, table.data()), lowNibbles);
#endif
    };
    const auto getBits = [&](auto mask) HWY_ATTR {
      uint64_t bits = 0;
      hn::StoreMaskBits(tag, mask, reinterpret_cast<uint8_t *>(&bits));
      return bits << lane;
    };
    const auto caseBit = hn::Set(tag, 0x20);
    const auto matchTrigrams = [&](const TrigramSet &set) HWY_ATTR {
      return hn::And(hn::And(hn::Eq(lookUp(set[0]), hn::Or(input, caseBit)),
                             hn::Eq(lookUp(set[1]), hn::Or(next, caseBit))),
                     hn::Eq(lookUp(set[2]), hn::Or(hn::LoadU(tag, bytes + lane + 2), caseBit)));
    };
    const auto shift = hn::And(hn::Eq(input, hn::Set(tag, '<')), hn::Eq(next, input));
    // This range has the digits, the upper-case letters and `_`, and no lower-case letter.
    const auto upperCaseCall =
        hn::And(hn::Eq(next, hn::Set(tag, '(')),
                hn::Eq(hn::SaturatedSub(hn::Sub(input, hn::Set(tag, '0')), hn::Set(tag, '_' - '0')),
                       hn::Zero(tag)));
    const auto trigram = hn::Or(hn::Or(matchTrigrams(trigrams[0]), matchTrigrams(trigrams[1])),
                                hn::Or(shift, upperCaseCall));
    const auto single = hn::Eq(lookUp(triggerBytes), input);
    triggers |= getBits(hn::Or(single, trigram));
    nesting |= getBits(hn::Or(single, hn::Eq(lookUp(nestingBytes), input)));
    newlines |= getBits(hn::Eq(input, hn::Set(tag, '\n')));
    carriageReturns = hn::Or(carriageReturns, hn::Eq(input, hn::Set(tag, '\r')));
    allBytes = hn::Or(allBytes, input);
  }
  chunk.triggers = triggers;
  chunk.nesting = nesting;
  chunk.newlines = newlines;
}

TextProperties indexChunks(std::string_view text, const TrigramTables &tables,
                           StructuralBitmaps *chunks) {
  // Stores to `chunks` cannot alias a local copy, so the tables stay in registers.
  alignas(16) const TrigramTables trigrams = tables;
  const ChunkTag tag;
  auto allBytes = hn::Zero(tag);
  auto carriageReturns = hn::FirstN(tag, 0);
  uint64_t lineCount = 0;
  std::array<uint8_t, chunkBytes + lookaheadBytes> padded = {};
  for (size_t offset = 0; offset <= text.size(); offset += chunkBytes, ++chunks) {
    const auto *bytes = reinterpret_cast<const uint8_t *>(text.data()) + offset;
    if (const size_t remaining = text.size() - offset; remaining < padded.size()) {
      std::fill(std::copy_n(bytes, remaining, padded.begin()), padded.end(), 0);
      bytes = padded.data();
    }
    __builtin_prefetch(text.data() + std::min(offset + prefetchDistance, text.size()));
    indexChunk(bytes, trigrams, *chunks, allBytes, carriageReturns);
    chunks->precedingLineCount = lineCount;
    lineCount += hwy::PopCount(chunks->newlines);
  }
  return {.hasCarriageReturn = !hn::AllFalse(tag, carriageReturns),
          .isAscii = hn::AllFalse(tag, hn::TestBit(allBytes, hn::Set(tag, 0x80)))};
}

} // namespace
} // namespace tracelsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tracelsp {
namespace {

/// Adds the first trigram of `keyword` that has an unused slot. Returns false if there is none.
bool addTrigram(TrigramTables &tables, std::string_view keyword) {
  for (; keyword.size() >= 3; keyword.remove_prefix(1)) {
    const unsigned slot = keyword[0] & 0xF;
    for (TrigramSet &set : tables) {
      if (set[0][slot] != 0)
        continue;
      for (size_t index = 0; index < set.size(); ++index)
        set[index][slot] = keyword[index] | 0x20;
      return true;
    }
  }
  return false;
}

} // namespace

HWY_EXPORT(indexChunks);

StructuralIndex::StructuralIndex(std::span<const std::string_view> keywords) : trigrams_() {
  for (const std::string_view trigram : {"va_", "..."})
    addTrigram(trigrams_, trigram);
  for (const std::string_view keyword : keywords)
    if (!keyword.empty() && !addTrigram(trigrams_, keyword))
      searchedKeywords_.push_back(keyword);
}

void StructuralIndex::rebuild(std::string_view text) {
  size_ = static_cast<uint32_t>(text.size());
  chunks_.resize(std::max(chunks_.size(), (text.size() / 64) + 1));
  properties_ = HWY_DYNAMIC_DISPATCH(indexChunks)(text, trigrams_, chunks_.data());
  for (const std::string_view keyword : searchedKeywords_)
    for (size_t offset = text.find(keyword); offset != std::string_view::npos;
         offset = text.find(keyword, offset + 1))
      chunks_[offset / 64].triggers |= uint64_t{1} << (offset % 64);
}

} // namespace tracelsp
#endif
