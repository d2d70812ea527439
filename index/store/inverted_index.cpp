#include "index/store/inverted_index.h"

#include <algorithm>

namespace tracelsp {

InvertedIndex::InvertedIndex(Blob blob)
    : blob_(std::move(blob)), vocabulary_(blob_.getCharacters(Vocabulary)),
      starts_(blob_.getArray<Start>(Starts)), slots_(blob_.getArray<Slot>(Slots)),
      postings_(blob_.getArray<uint32_t>(Postings)), lines_(blob_.getArray<KeyedLine>(Lines)),
      firstProbes_(blob_.getArray<Probe>(FirstProbes)),
      nextDuplicates_(blob_.getArray<uint32_t>(NextDuplicates)),
      sketches_(blob_.getArray<WordSketch>(Sketches)) {}

uint32_t InvertedIndex::getWordAt(size_t offset) const {
  // The newline before a word counts as part of it.
  const auto after = std::ranges::upper_bound(starts_, offset + 1, {}, &Start::spelling);
  return static_cast<uint32_t>(after - starts_.begin() - 1);
}

std::optional<uint32_t> InvertedIndex::find(std::string_view foldedWord) const {
  const uint32_t word = findHash(readWord(foldedWord, 0).hash);
  if (word == none)
    return std::nullopt;
  const uint32_t begin = starts_[word].spelling;
  if (vocabulary_.substr(begin, starts_[word + 1].spelling - begin - 1) != foldedWord)
    return std::nullopt;
  return word;
}

} // namespace tracelsp
