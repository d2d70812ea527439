#include "index/store/search_table.h"

#include "index/store/tokenizer.h"
#include "index/support/parallel_for.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace tracelsp {
namespace {

/// The arrays of the blob, in order.
enum Array : unsigned { BitSets, AlphanumericCounts, CallCounts, Assertions, Translations };

constexpr size_t bitsInWord = 64;
/// One for each bit of `TextSummary::masks`.
constexpr size_t bitSetCount = 2 * bitsInWord;
/// A multiple of `bitsInWord`, so that no two jobs write to one word.
constexpr size_t messagesPerJob = 16384;

/// For each byte, a mask with the index of its bit set, or 0. The 42 digits and punctuation
/// characters have one each, and the 26 upper-case letters share the other 22.
constexpr std::array<uint64_t, 256> characterMasks = [] {
  std::array<uint64_t, 256> masks = {};
  size_t usedCount = 0;
  for (unsigned char byte = '!'; byte <= '~'; ++byte)
    if (!isAsciiLetter(static_cast<char>(byte)))
      masks[byte] = uint64_t{1} << usedCount++;
  for (size_t letter = 0; letter < 26; ++letter)
    masks['A' + letter] = uint64_t{1} << (usedCount + (letter % (bitsInWord - usedCount)));
  return masks;
}();

constexpr std::array<uint8_t, 256> isAlphanumeric = [] {
  std::array<uint8_t, 256> table = {};
  for (unsigned char byte = '0'; byte <= 'z'; ++byte)
    table[byte] = byte <= '9' || isAsciiLetter(static_cast<char>(byte));
  return table;
}();

struct TextSummary {
  /// The union of `characterMasks`, and a Bloom filter of the adjacent characters that have a mask.
  std::array<uint64_t, 2> masks = {};
  uint8_t alphanumericCount = 0;

  void forEachBitSet(auto visit) const {
    for (size_t index = 0; index < masks.size(); ++index)
      for (uint64_t mask = masks[index]; mask != 0; mask &= mask - 1)
        visit((index * bitsInWord) + std::countr_zero(mask));
  }
};

TextSummary summarizeText(std::string_view text) {
  uint64_t mask = 0;
  uint64_t pairMask = 0;
  size_t count = 0;
  while (!text.empty()) {
    const std::string_view plain = text.substr(0, text.find('\x1b'));
    uint64_t previousBit = 0;
    unsigned previous = 0;
    for (const unsigned char byte : plain) {
      const uint64_t bit = characterMasks[byte] != 0;
      mask |= characterMasks[byte];
      pairMask |= (bit & previousBit) << (((previous * 11) + byte) % bitsInWord);
      previousBit = bit;
      previous = byte;
      count += isAlphanumeric[byte];
    }
    text.remove_prefix(plain.size());
    if (!text.empty())
      text.remove_prefix(getEscapeSequenceSize(text));
  }
  return {{mask, pairMask}, static_cast<uint8_t>(std::min<size_t>(count, UINT8_MAX))};
}

struct CallCount {
  uint32_t nameHash = 0;
  uint32_t count = 0;
};
using CallCountMap = llvm::DenseMap<uint32_t, uint32_t>;

/// The two largest values are reserved by `DenseMap`.
uint32_t hashCallee(llvm::StringRef name) {
  return llvm::xxh3_64bits(name) >> 33;
}

/// Adds `messages`, which are some of those in `file`, to `counts`.
void countCalls(const IndexedFile &file, std::span<const MessageRecord> messages,
                CallCountMap &counts) {
  const auto styles = file.extracted.getArray<StyleRecord>(ExtractedStyles);
  llvm::SmallVector<uint32_t, 64> useCounts(styles.size());
  for (const MessageRecord &message : messages)
    ++useCounts[message.style];
  for (const auto [style, useCount] : llvm::zip(styles, useCounts))
    for (const Slice name : {style.callee, style.guard})
      if (name.size != 0 && style.level != Level::Text)
        counts[hashCallee(file.string(name))] += useCount;
}

std::vector<CallCount> mergeCallCounts(std::span<const CallCountMap> maps) {
  CallCountMap totals;
  for (const CallCountMap &map : maps)
    for (const auto [nameHash, count] : map)
      totals[nameHash] += count;
  std::vector<CallCount> counts;
  for (const auto [nameHash, count] : totals)
    counts.push_back({nameHash, count});
  std::ranges::sort(counts, {}, &CallCount::nameHash);
  return counts;
}

} // namespace

Blob SearchTable::build(std::span<const IndexedFile> files, unsigned threads) {
  std::vector<size_t> firstMessages = {0};
  for (const IndexedFile &file : files)
    firstMessages.push_back(firstMessages.back() + file.getMessagesWithTranslations().size());
  const size_t messageCount = firstMessages.back();
  const size_t wordCount = llvm::divideCeil(messageCount, bitsInWord);
  std::vector<uint64_t> bitSets(bitSetCount * wordCount);
  std::vector<uint64_t> assertions(wordCount);
  std::vector<uint64_t> translations(wordCount);
  std::vector<uint8_t> alphanumericCounts(messageCount);
  std::vector<CallCountMap> callCounts(getWorkerCount(threads));

  const auto readMessages = [&](size_t job, unsigned worker) {
    size_t number = job * messagesPerJob;
    const size_t end = std::min(number + messagesPerJob, messageCount);
    for (size_t index = std::ranges::upper_bound(firstMessages, number) - firstMessages.begin() - 1;
         number < end; ++index) {
      const auto messages = files[index].getMessagesWithTranslations().subspan(
          number - firstMessages[index], std::min(firstMessages[index + 1], end) - number);
      const std::string_view strings = files[index].extracted.getCharacters(ExtractedStrings);
      const auto styles = files[index].extracted.getArray<StyleRecord>(ExtractedStyles);
      const size_t firstTranslation = firstMessages[index] + files[index].getMessages().size();
      countCalls(files[index], messages, callCounts[worker]);
      for (const MessageRecord &message : messages) {
        const TextSummary summary = summarizeText(message.pattern.in(strings));
        alphanumericCounts[number] = summary.alphanumericCount;
        const size_t word = number / bitsInWord;
        const uint64_t bit = uint64_t{1} << (number % bitsInWord);
        summary.forEachBitSet([&](size_t bitSet) { bitSets[(bitSet * wordCount) + word] |= bit; });
        assertions[word] |= styles[message.style].role == MessageRole::Assertion ? bit : 0;
        translations[word] |= number >= firstTranslation ? bit : 0;
        ++number;
      }
    }
  };
  parallelFor(llvm::divideCeil(messageCount, messagesPerJob), threads, readMessages);
  return Blob::pack({getBytes(bitSets), getBytes(alphanumericCounts),
                     getBytes(mergeCallCounts(callCounts)), getBytes(assertions),
                     getBytes(translations)});
}

std::vector<std::span<const uint64_t>> SearchTable::getFilters(std::string_view text) const {
  const auto bitSets = blob_.getArray<uint64_t>(BitSets);
  const size_t wordCount = bitSets.size() / bitSetCount;
  std::vector<std::span<const uint64_t>> filters;
  summarizeText(text).forEachBitSet(
      [&](size_t bitSet) { filters.push_back(bitSets.subspan(bitSet * wordCount, wordCount)); });
  return filters;
}

std::span<const uint64_t> SearchTable::getAssertions() const {
  return blob_.getArray<uint64_t>(Assertions);
}

std::span<const uint64_t> SearchTable::getTranslations() const {
  return blob_.getArray<uint64_t>(Translations);
}

std::span<const uint8_t> SearchTable::getAlphanumericCounts() const {
  return blob_.getArray<uint8_t>(AlphanumericCounts);
}

size_t SearchTable::getMaxCallCount(std::string_view name) const {
  const auto found = std::ranges::equal_range(blob_.getArray<CallCount>(CallCounts),
                                              hashCallee(name), {}, &CallCount::nameHash);
  return found.empty() ? 0 : found.front().count;
}

uint8_t countAlphanumerics(std::string_view text) {
  return summarizeText(text).alphanumericCount;
}

} // namespace tracelsp
