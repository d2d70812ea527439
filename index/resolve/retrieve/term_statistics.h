// The information content of text, from the frequency of its words in a snapshot. The values do not
// depend on the snapshot's layers.
#pragma once

#include "index/resolve/decode/text_span.h"
#include "index/store/snapshot.h"

#include <vector>

namespace tracelsp::resolve {

/// The information in one punctuation byte, digit or numeric placeholder.
inline constexpr Bits symbolInformation = 2.5;

class TermStatistics {
public:
  explicit TermStatistics(const Snapshot &snapshot);

  /// Returns the information needed to pick one of the tree's messages.
  Bits getSelectionCost() const { return selectionCost_; }
  /// Returns the number of messages that contain `word`.
  uint32_t getCount(const Word &word) { return getEntry(word).count; }
  Bits getInformation(const Word &word) { return getEntry(word).information; }
  /// Returns the information in the literal text of a log line or pattern line, without choices.
  Bits getInformation(std::string_view text);

private:
  struct Entry {
    uint64_t hash = 0;
    uint32_t count = 0;
    Bits information = 0;
  };

  const Entry &getEntry(const Word &word) {
    Entry &entry = cache_[word.hash % cacheSize];
    if (entry.hash != word.hash)
      entry = computeEntry(word);
    return entry;
  }
  Entry computeEntry(const Word &word) const;

  static constexpr size_t cacheSize = 16384;

  std::span<const Layer> layers_;
  /// For each layer, the ranges of hidden message numbers.
  std::vector<std::vector<TextSpan>> hiddenRanges_;
  size_t messageCount_ = 0; ///< Without translations, which must not dilute the statistics.
  Bits selectionCost_ = 0;
  std::vector<Entry> cache_ = std::vector<Entry>(cacheSize);
};

} // namespace tracelsp::resolve
