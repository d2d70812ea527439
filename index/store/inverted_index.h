// The inverted index of a segment's messages, for search and resolve.
#pragma once

#include "index/model/indexed_file.h"
#include "index/store/probes.h"

#include <optional>
#include <span>

namespace tracelsp {

/// Words are those of tokenizer.h, case-folded, and include the options of choices. Messages are
/// numbered from 0 through the segment's files in order.
class InvertedIndex {
public:
  static constexpr uint32_t none = UINT32_MAX;
  static constexpr size_t minSortedLineCount = 1024;

  InvertedIndex() = default;
  explicit InvertedIndex(Blob blob);
  static InvertedIndex build(std::span<const IndexedFile> files, unsigned threads);

  const Blob &getBlob() const { return blob_; }

  /// Returns all words in id order, with a newline before and after each.
  std::string_view getVocabulary() const { return vocabulary_; }
  /// Returns the id of the word at `offset` of `getVocabulary()`.
  uint32_t getWordAt(size_t offset) const;
  std::optional<uint32_t> find(std::string_view foldedWord) const;
  /// Returns the messages that contain `word`, ascending and without repeats.
  std::span<const uint32_t> getPostings(uint32_t word) const {
    return {postings_.data() + starts_[word].postings,
            postings_.data() + starts_[word + 1].postings};
  }

  /// These return the number of translations among the postings of `word`, and among all messages.
  uint32_t getTranslationCount(uint32_t word) const { return starts_[word].translationCount; }
  uint32_t getTranslationCount() const {
    return starts_.empty() ? 0 : starts_.back().translationCount;
  }

  /// Returns the id of the word whose `Word::hash` is `hash`, or `none`.
  uint32_t findHash(uint64_t hash) const {
    if (slots_.empty())
      return none;
    for (size_t at = hash;; ++at) {
      const Slot &slot = slots_[at & (slots_.size() - 1)];
      if (slot.word == none || slot.check == hash >> 32)
        return slot.word;
    }
  }
  void prefetch(uint64_t hash) const {
    if (!slots_.empty())
      __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]);
  }
  /// A list of at least `minSortedLineCount` lines is sorted by first probe.
  std::span<const KeyedLine> getKeyedLines(uint32_t word) const {
    return {lines_.data() + starts_[word].lines, lines_.data() + starts_[word + 1].lines};
  }
  /// Returns the first probe of each of those lines, in a dense array for scanning.
  const Probe *getFirstProbes(uint32_t word) const {
    return firstProbes_.data() + starts_[word].lines;
  }
  /// Returns the next message with the same pattern, or `none`.
  uint32_t getNextDuplicate(uint32_t message) const { return nextDuplicates_[message]; }
  void prefetchDuplicate(uint32_t message) const { __builtin_prefetch(&nextDuplicates_[message]); }
  WordSketch getSketch(uint32_t message) const { return sketches_[message]; }

private:
  class Builder;

  /// The arrays of the blob, in order.
  enum Array : unsigned {
    Vocabulary,
    Starts,
    Slots,
    Postings,
    Lines,
    FirstProbes,
    NextDuplicates,
    Sketches
  };
  /// A word's offsets in three arrays. A sentinel follows the last word.
  struct Start {
    uint32_t spelling = 0;
    uint32_t postings = 0;
    uint32_t lines = 0;
    /// The word's postings that are translations; in the sentinel, all such messages.
    uint32_t translationCount = 0;
  };
  /// An entry of an open-addressing hash table whose size is a power of two.
  struct Slot {
    uint32_t check = 0;
    uint32_t word = none;
  };

  Blob blob_;
  std::string_view vocabulary_;
  std::span<const Start> starts_;
  std::span<const Slot> slots_;
  std::span<const uint32_t> postings_;
  std::span<const KeyedLine> lines_;
  std::span<const Probe> firstProbes_;
  std::span<const uint32_t> nextDuplicates_;
  std::span<const WordSketch> sketches_;
};

} // namespace tracelsp
