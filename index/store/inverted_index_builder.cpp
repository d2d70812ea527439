// Builds an InvertedIndex. Each thread reads a shard of files with local word ids; the shards are
// then merged in order, so the result does not depend on the number of threads.
#include "index/store/inverted_index.h"

#include "index/model/pattern.h"
#include "index/store/line_keys.h"
#include "index/support/parallel_for.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace tracelsp {
namespace index_building {

constexpr uint32_t none = InvertedIndex::none;

/// Assigns ids to words in order of first occurrence.
class Interner {
public:
  struct Entry {
    uint64_t hash = 0;
    uint32_t id = none;
    uint32_t lastMessage = none;
  };

  /// A new word gets the id `size() - 1`.
  Entry &intern(uint64_t hash) {
    Entry *entry = &findSlot(hash);
    if (entry->id != none)
      return *entry;
    if (size_ * 2 >= entries_.size()) {
      for (const Entry &old : std::exchange(entries_, std::vector<Entry>(entries_.size() * 2)))
        if (old.id != none)
          findSlot(old.hash) = old;
      entry = &findSlot(hash);
    }
    return *entry = {hash, size_++};
  }
  uint32_t size() const { return size_; }
  void prefetch(uint64_t hash) const {
    __builtin_prefetch(&entries_[hash & (entries_.size() - 1)]);
  }

private:
  Entry &findSlot(uint64_t hash) {
    for (size_t at = hash;; ++at)
      if (Entry &entry = entries_[at & (entries_.size() - 1)];
          entry.hash == hash || entry.id == none)
        return entry;
  }

  std::vector<Entry> entries_ = std::vector<Entry>(256);
  uint32_t size_ = 0;
};

struct WordUse {
  uint32_t word : 31;
  uint32_t isNew : 1; ///< Set on the word's first occurrence in the message.
};

struct PatternLine {
  const char *text = nullptr;
  uint32_t size = 0;
  uint32_t message = 0;
  uint32_t offset = 0;
  uint32_t usesEnd = 0;
};

struct ShardWord {
  std::string_view spelling;
  uint64_t hash = 0;
  uint32_t translationCount = 0; ///< The number of translations that contain it.
};

/// Consecutive files, and the words that one thread found in them.
struct Shard {
  std::span<const IndexedFile> files;
  uint32_t firstMessage = 0;
  size_t messageCount = 0;
  uint32_t translationCount = 0;

  Interner interner;
  std::vector<Word> patternWords; ///< Of the current pattern, until they are interned.
  std::vector<ShardWord> words;
  std::vector<uint32_t> counts; ///< By word: its message count; later, its next posting's index.
  std::vector<WordUse> uses;
  std::vector<PatternLine> lines; ///< Only lines that have a word.

  std::vector<uint32_t> globalIds;
  std::vector<std::pair<uint32_t, KeyedLine>> keyed;
};

/// Appends the lines of `pattern` to `shard.lines`, and its words to `shard.patternWords`.
WordSketch readPattern(std::string_view pattern, uint32_t message, Shard &shard) {
  const size_t firstLine = shard.lines.size();
  WordSketch sketch;

  uint64_t previous = 0;
  uint32_t lineStart = 0;
  bool inChoice = false;
  const auto endLine = [&](uint32_t end) {
    const uint32_t uses = shard.uses.size() + shard.patternWords.size();
    if (uses != (shard.lines.empty() ? 0 : shard.lines.back().usesEnd))
      shard.lines.push_back({&pattern[lineStart], end - lineStart, message, lineStart, uses});
    lineStart = end + 1;
  };
  for (size_t at = 0; at < pattern.size();) {
    const char byte = pattern[at];
    if (startsWord(pattern, at)) {
      const Word word = readWord(pattern, at);
      shard.interner.prefetch(word.hash);
      shard.patternWords.push_back(word);
      if (!inChoice && shard.lines.size() == firstLine) {
        sketch.words |= WordSketch::getBit(word.hash);
        if (sketch.firstPair == noProbe && previous != 0)
          sketch.firstPair = getPairProbe(previous, word.hash);
        previous = word.hash;
      }
      at = word.end + (word.end < pattern.size() && pattern[word.end] == ' ');
      continue;
    }
    if (isMarker(byte)) {
      inChoice = byte == marker::choiceOpen || byte == marker::choiceOr;
      previous = byte == marker::integer ? previous : 0;
    } else if (byte == '\n' && !inChoice) {
      endLine(at);
    }
    at += byte == '\x1b' ? getEscapeSequenceSize(pattern.substr(at)) : 1;
  }
  endLine(pattern.size());
  return sketch;
}

/// Moves `shard.patternWords` to `shard.uses`. As a separate step, it lets the prefetches overlap.
void internWords(std::string_view pattern, uint32_t message, bool isTranslation, Shard &shard) {
  for (const Word word : shard.patternWords) {
    Interner::Entry &entry = shard.interner.intern(word.hash);
    if (entry.lastMessage == none) {
      shard.words.push_back({pattern.substr(word.begin, word.end - word.begin), word.hash});
      shard.counts.push_back(0);
    }
    const bool isNew = std::exchange(entry.lastMessage, message) != message;
    shard.counts[entry.id] += isNew;
    if (isTranslation)
      shard.words[entry.id].translationCount += isNew;
    shard.uses.push_back({entry.id, isNew});
  }
  shard.patternWords.clear();
}

std::vector<Shard> splitIntoShards(std::span<const IndexedFile> files, unsigned threads) {
  constexpr size_t minShardMessageCount = 4096;
  size_t total = 0;
  for (const IndexedFile &file : files)
    total += file.getMessagesWithTranslations().size();
  const size_t share = total <= minShardMessageCount ? total : total / getWorkerCount(threads);
  std::vector<Shard> shards(1);
  for (const IndexedFile &file : files) {
    if (const Shard &last = shards.back();
        last.messageCount > std::max(share, minShardMessageCount)) {
      const uint32_t next = last.firstMessage + last.messageCount;
      shards.emplace_back().firstMessage = next;
    }
    Shard &shard = shards.back();
    shard.files = {shard.files.empty() ? &file : shard.files.data(), shard.files.size() + 1};
    shard.messageCount += file.getMessagesWithTranslations().size();
  }
  return shards;
}

} // namespace index_building

using namespace index_building;

class InvertedIndex::Builder {
public:
  Builder(std::span<const IndexedFile> files, unsigned threads)
      : shards_(splitIntoShards(files, threads)), threads_(threads),
        messageCount_(shards_.back().firstMessage + shards_.back().messageCount) {}

  Blob build() {
    sketches_.resize(messageCount_);
    patternHashes_.resize(messageCount_);
    parallelFor(shards_.size(), threads_,
                [&](size_t shard, unsigned) { readShard(shards_[shard]); });
    parallelFor(2, shards_.size() > 1 ? threads_ : 1,
                [&](size_t job, unsigned) { job == 0 ? mergeWords() : linkDuplicates(); });
    parallelFor(shards_.size(), threads_,
                [&](size_t shard, unsigned) { addPostings(shards_[shard]); });
    const std::vector<KeyedLine> lines = sortLines();
    shards_.clear();
    std::vector<Probe> firstProbes(lines.size());
    std::ranges::transform(lines, firstProbes.begin(),
                           [](const KeyedLine &line) { return line.probes[0]; });
    return Blob::pack({vocabulary_, getBytes(starts_), getBytes(makeSlots()), getBytes(postings_),
                       getBytes(lines), getBytes(firstProbes), getBytes(nextDuplicates_),
                       getBytes(sketches_)});
  }

private:
  void readShard(Shard &shard) {
    shard.uses.reserve(shard.messageCount * 8);
    shard.lines.reserve(shard.messageCount * 5 / 4);
    uint32_t message = shard.firstMessage;
    for (const IndexedFile &file : shard.files) {
      const std::string_view strings = file.extracted.getCharacters(ExtractedStrings);
      const std::span<const MessageRecord> records = file.getMessagesWithTranslations();
      const size_t originalCount = file.getMessages().size();
      shard.translationCount += records.size() - originalCount;
      for (size_t index = 0; index < records.size(); ++index) {
        constexpr size_t ahead = 4;
        __builtin_prefetch(
            records[std::min(index + ahead, records.size() - 1)].pattern.in(strings).data());
        const std::string_view pattern = records[index].pattern.in(strings);
        patternHashes_[message] = llvm::xxh3_64bits(llvm::StringRef(pattern));
        sketches_[message] = readPattern(pattern, message, shard);
        internWords(pattern, message, index >= originalCount, shard);
        ++message;
      }
    }
    shard.interner = {};
  }

  void mergeWords() {
    Interner all;
    uint32_t translationCount = 0;
    for (Shard &shard : shards_) {
      translationCount += shard.translationCount;
      for (size_t local = 0; local < shard.words.size(); ++local) {
        constexpr size_t ahead = 8;
        all.prefetch(shard.words[std::min(local + ahead, shard.words.size() - 1)].hash);
        const ShardWord &word = shard.words[local];
        const uint32_t id = all.intern(word.hash).id;
        if (id == hashes_.size()) {
          hashes_.push_back(word.hash);
          counts_.push_back(0);
          starts_.push_back({static_cast<uint32_t>(vocabulary_.size())});
          vocabulary_ += foldCase(word.spelling);
          vocabulary_ += '\n';
        }
        shard.globalIds.push_back(id);
        starts_[id].translationCount += word.translationCount;
        counts_[id] += std::exchange(shard.counts[local], counts_[id]);
      }
    }
    starts_.push_back({.spelling = static_cast<uint32_t>(vocabulary_.size()),
                       .translationCount = translationCount});
    for (size_t id = 0; id < counts_.size(); ++id)
      starts_[id + 1].postings = starts_[id].postings + counts_[id];
    postings_.resize(starts_.back().postings);
  }

  void linkDuplicates() {
    constexpr size_t ahead = 16;
    nextDuplicates_.assign(messageCount_, none);
    isLaterDuplicate_.resize(messageCount_);
    std::vector<uint32_t> latest(std::bit_ceil(messageCount_ * 3 / 2 + 1), none);
    const size_t mask = latest.size() - 1;
    for (uint32_t message = 0; message < messageCount_; ++message) {
      if (message + ahead < messageCount_)
        __builtin_prefetch(&latest[patternHashes_[message + ahead] & mask]);
      const uint64_t hash = patternHashes_[message];
      size_t at = hash & mask;
      while (latest[at] != none && patternHashes_[latest[at]] != hash)
        at = (at + 1) & mask;
      if (const uint32_t before = std::exchange(latest[at], message); before != none) {
        nextDuplicates_[before] = message;
        isLaterDuplicate_[message] = true;
      }
    }
    patternHashes_ = std::vector<uint64_t>();
  }

  void addPostings(Shard &shard) {
    std::vector<CountedWord> counted(shard.words.size());
    for (size_t local = 0; local < shard.words.size(); ++local) {
      shard.counts[local] += starts_[shard.globalIds[local]].postings;
      counted[local] = {shard.words[local].hash, counts_[shard.globalIds[local]]};
    }
    shard.keyed.reserve(shard.lines.size());
    std::vector<CountedWord> lineWords;
    const WordUse *next = shard.uses.data();
    for (const PatternLine &line : shard.lines) {
      constexpr ptrdiff_t ahead = 4;
      __builtin_prefetch((&line)[std::min(ahead, &shard.lines.back() - &line)].text);
      const std::span<const WordUse> uses(next, shard.uses.data() + line.usesEnd);
      next += uses.size();
      for (const WordUse use : uses)
        if (use.isNew)
          postings_[shard.counts[use.word]++] = line.message;
      if (isLaterDuplicate_[line.message])
        sketches_[line.message] = WordSketch::makeForLaterDuplicate();
      if (isLaterDuplicate_[line.message] || line.offset > UINT16_MAX)
        continue;
      lineWords.clear();
      for (const WordUse use : uses)
        lineWords.push_back(counted[use.word]);
      chooseKeys({line.text, line.size}, lineWords, [&](size_t index, KeyedLine keyed) {
        keyed.offset = line.offset;
        keyed.message = line.message;
        shard.keyed.emplace_back(shard.globalIds[uses[index].word], keyed);
      });
    }
    shard.uses = std::vector<WordUse>();
    shard.lines = std::vector<PatternLine>();
  }

  std::vector<KeyedLine> sortLines() {
    std::vector<uint32_t> next(starts_.size());
    for (const Shard &shard : shards_)
      for (const auto &[word, line] : shard.keyed)
        ++next[word];
    uint32_t total = 0;
    for (size_t word = 0; word < next.size(); ++word) {
      starts_[word].lines = total;
      total += std::exchange(next[word], total);
    }
    std::vector<KeyedLine> lines(total);
    for (const Shard &shard : shards_)
      for (const auto &[word, line] : shard.keyed)
        lines[next[word]++] = line;
    for (size_t word = 0; word < next.size(); ++word)
      if (next[word] - starts_[word].lines >= minSortedLineCount)
        std::ranges::stable_sort(lines.begin() + starts_[word].lines, lines.begin() + next[word],
                                 {}, [](const KeyedLine &line) { return line.probes[0]; });
    return lines;
  }

  std::vector<Slot> makeSlots() const {
    std::vector<Slot> slots(std::bit_ceil(hashes_.size() * 2 + 1));
    for (uint32_t word = 0; word < hashes_.size(); ++word) {
      size_t at = hashes_[word];
      while (slots[at & (slots.size() - 1)].word != none)
        ++at;
      slots[at & (slots.size() - 1)] = {static_cast<uint32_t>(hashes_[word] >> 32), word};
    }
    return slots;
  }

  std::vector<Shard> shards_;
  unsigned threads_;
  size_t messageCount_;

  // By message.
  std::vector<WordSketch> sketches_;
  std::vector<uint64_t> patternHashes_;
  std::vector<uint32_t> nextDuplicates_;
  std::vector<bool> isLaterDuplicate_;
  // By word.
  std::vector<uint64_t> hashes_;
  std::vector<uint32_t> counts_;
  std::vector<Start> starts_;

  std::string vocabulary_ = "\n";
  std::vector<uint32_t> postings_;
};

InvertedIndex InvertedIndex::build(std::span<const IndexedFile> files, unsigned threads) {
  return InvertedIndex(Builder(files, threads).build());
}

} // namespace tracelsp
