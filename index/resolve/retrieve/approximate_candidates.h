// Retrieves the pattern lines that share enough words with a log line to be another version of it.
#pragma once

#include "index/resolve/retrieve/duplicate_chain.h"
#include "index/resolve/retrieve/pattern_line.h"
#include "index/resolve/retrieve/term_statistics.h"

#include <bitset>

namespace tracelsp::resolve {

struct ApproximateCandidate {
  PatternLine line;
  DuplicateChain duplicates;
};

class ApproximateRetriever {
public:
  ApproximateRetriever(const Snapshot &snapshot, TermStatistics &statistics)
      : layers_(snapshot.getLayers()), statistics_(statistics) {}

  /// Returns the lines whose alignment may score above `minScore`. Valid until the next call.
  std::span<const ApproximateCandidate> findCandidates(std::string_view text, int minScore);

private:
  struct CacheEntry {
    uint64_t key = 0;
    std::vector<ApproximateCandidate> lines;
  };
  struct LineWord {
    uint32_t count = 0;
    Bits weight = 0;
    uint64_t hash = 0;
    std::span<const uint32_t> messages; ///< In the current layer, if it is one of the rare words.
  };
  struct RankedMessage {
    int rank = 0;
    const Layer *layer = nullptr;
    uint32_t number = 0;
  };

  uint64_t readWords(std::string_view text);
  void sortWords();
  void collectCandidates(Bits minScore, std::vector<ApproximateCandidate> &lines);
  void findMessages(const Layer &layer, Bits minScore);
  Bits estimateScore(WordSketch sketch, uint64_t shared) const;
  std::optional<unsigned> countRequiredWords(size_t index, Bits minScore) const;
  Bits getUnexplainedCost(unsigned sharedWords) const;
  bool mayMatch(WordSketch sketch, Bits minScore) const;
  std::optional<Bits> estimateVerifiedScore(WordSketch sketch, uint32_t number,
                                            size_t foundBy) const;
  std::optional<Bits> sumSharedRareWords(uint32_t number, size_t foundBy) const;
  void keepBestMessages();
  bool sharesEnough(std::string_view line, Bits minScore) const;

  std::span<const Layer> layers_;
  TermStatistics &statistics_;

  /// The result depends only on the words, and a log repeats them.
  std::vector<CacheEntry> cache_ = std::vector<CacheEntry>(4096);

  // Of the current text.
  std::vector<LineWord> words_; ///< Those in the index, rarest first.
  size_t rareWordCount_ = 0;    ///< The number whose postings are read.
  uint64_t wordBits_ = 0;
  std::array<Bits, WordSketch::wordBitCount> weightOfBit_ = {};
  std::bitset<probeCount> pairs_;
  unsigned sentenceWordCount_ = 0;
  std::vector<RankedMessage> ranked_;
};

} // namespace tracelsp::resolve
