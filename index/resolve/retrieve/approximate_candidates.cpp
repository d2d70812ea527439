#include "index/resolve/retrieve/approximate_candidates.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace tracelsp::resolve {
namespace {

/// The number of postings read, starting with the line's rarest words.
constexpr size_t maxPostingCount = 1024;
constexpr size_t maxCandidateCount = 16;
constexpr unsigned maxPatternLineCount = 8;
/// Estimates for pruning; the alignment computes the real score.
constexpr Bits punctuationAllowance = 1.5;
constexpr Bits minEditCost = 4.5;

bool hasBits(uint64_t bits, unsigned count) {
  for (; count > 1; --count)
    bits &= bits - 1;
  return bits != 0;
}

} // namespace

std::span<const ApproximateCandidate> ApproximateRetriever::findCandidates(std::string_view text,
                                                                           int minScore) {
  const uint64_t key = readWords(text) + minScore;
  if (words_.size() < 2)
    return {};
  CacheEntry &entry = cache_[key % cache_.size()];
  if (std::exchange(entry.key, key) != key) {
    entry.lines.clear();
    collectCandidates(static_cast<Bits>(minScore), entry.lines);
  }
  return entry.lines;
}

/// Returns the cache key of `text`.
uint64_t ApproximateRetriever::readWords(std::string_view text) {
  words_.clear();
  pairs_.reset();
  sentenceWordCount_ = 0;
  uint64_t key = 0;
  Word previous;
  forEachWord(text, [&](Word word) {
    sentenceWordCount_ +=
        word.begin == previous.end + 1 && text[previous.end] == ' ' && !isUpper(text[word.begin]);
    if (const uint32_t count = statistics_.getCount(word); count > 0) {
      words_.push_back({count, statistics_.getInformation(word), word.hash});
      pairs_[getPairProbe(previous.hash, word.hash)] = true;
    } else {
      word.hash = 0;
    }
    key = std::rotl(key * 0x9e3779b97f4a7c15, 29) + word.hash;
    previous = word;
  });
  pairs_[noProbe] = false;
  return key + (uint64_t{sentenceWordCount_} << 20);
}

void ApproximateRetriever::sortWords() {
  std::ranges::sort(words_, {},
                    [](const LineWord &word) { return std::pair(word.count, word.hash); });
  words_.erase(std::ranges::unique(words_, {}, &LineWord::hash).begin(), words_.end());
  wordBits_ = 0;
  weightOfBit_ = {};
  rareWordCount_ = 0;
  size_t postings = 0;
  for (const LineWord &word : words_) {
    const uint64_t bit = WordSketch::getBit(word.hash);
    wordBits_ |= bit;
    Bits &weight = weightOfBit_[std::countr_zero(bit)];
    weight = std::max(weight, word.weight);
    rareWordCount_ += (postings += word.count) <= maxPostingCount ? 1 : 0;
  }
}

void ApproximateRetriever::collectCandidates(Bits minScore,
                                             std::vector<ApproximateCandidate> &lines) {
  sortWords();
  ranked_.clear();
  for (const Layer &layer : layers_)
    findMessages(layer, minScore);
  keepBestMessages();
  for (const RankedMessage &ranked : ranked_) {
    std::optional line =
        PatternLine::getAt(ranked.layer->segment->getMessage(ranked.number).getPattern(), 0);
    for (unsigned read = 0; line && read < maxPatternLineCount; line = line->getNext(), ++read)
      if (sharesEnough(line->getText(), minScore))
        lines.push_back({*line, {ranked.layer, ranked.number}});
  }
}

void ApproximateRetriever::findMessages(const Layer &layer, Bits minScore) {
  const InvertedIndex &table = layer.segment->getWords();
  for (LineWord &word : std::span(words_).first(rareWordCount_)) {
    const uint32_t id = table.findHash(word.hash);
    word.messages = id == InvertedIndex::none ? std::span<const uint32_t>() : table.getPostings(id);
  }
  for (size_t index = 0; index < rareWordCount_; ++index) {
    const uint64_t own = WordSketch::getBit(words_[index].hash);
    // A message that has a rarer word of the line too was found through that word.
    uint64_t later = 0;
    for (const LineWord &word : std::span(words_).subspan(index + 1))
      later |= WordSketch::getBit(word.hash);
    const std::optional<unsigned> needed = countRequiredWords(index, minScore);
    if (!needed)
      return;
    for (const uint32_t number : words_[index].messages) {
      const WordSketch sketch = table.getSketch(number);
      const bool isSketched = (sketch.words & own) != 0;
      if (isSketched ? !hasBits(sketch.words & later, *needed) || !mayMatch(sketch, minScore)
                     : index >= 2)
        continue;
      const std::optional<Bits> score = isSketched ? estimateVerifiedScore(sketch, number, index)
                                                   : sumSharedRareWords(number, index);
      if (score > minScore && DuplicateChain{&layer, number}.hasVisibleMessage())
        ranked_.push_back({static_cast<int>(*score), &layer, number});
    }
  }
}

/// Estimates the alignment score if `shared` has the bits of the common words.
Bits ApproximateRetriever::estimateScore(WordSketch sketch, uint64_t shared) const {
  Bits score = 0;
  unsigned count = 0;
  for (uint64_t rest = shared; rest != 0; rest &= rest - 1, ++count)
    score += weightOfBit_[std::countr_zero(rest)] + punctuationAllowance;
  // A line that starts as the message does may be truncated.
  const bool lacksMore = !pairs_[sketch.firstPair] && hasBits(sketch.words & ~shared, 2);
  return count < 2 ? 0 : score - (lacksMore ? 2 : 1) * minEditCost - getUnexplainedCost(count);
}

/// Returns the number of later words that a message must share with the line besides word `index`,
/// or nothing if no number suffices.
std::optional<unsigned> ApproximateRetriever::countRequiredWords(size_t index,
                                                                 Bits minScore) const {
  Bits score = words_[index].weight + punctuationAllowance - minEditCost;
  Bits maxWeight = 0;
  for (const LineWord &word : std::span(words_).subspan(index + 1))
    maxWeight = std::max(maxWeight, word.weight);
  for (unsigned count = 1; index + count < words_.size(); ++count)
    if ((score += maxWeight + punctuationAllowance) - getUnexplainedCost(count + 1) > minScore)
      return count;
  return std::nullopt;
}

Bits ApproximateRetriever::getUnexplainedCost(unsigned sharedWords) const {
  return static_cast<Bits>(
      std::min(sentenceWordCount_ - std::min(sentenceWordCount_, sharedWords), 12U));
}

bool ApproximateRetriever::mayMatch(WordSketch sketch, Bits minScore) const {
  return (!hasBits(sketch.words & ~wordBits_, 3) || pairs_[sketch.firstPair]) &&
         estimateScore(sketch, sketch.words & wordBits_) > minScore;
}

/// Verifies the rare words, whose sketch bits may collide. Returns nothing if a rarer word also
/// finds the message.
std::optional<Bits> ApproximateRetriever::estimateVerifiedScore(WordSketch sketch, uint32_t number,
                                                                size_t foundBy) const {
  uint64_t shared = 0;
  for (size_t index = 0; index < words_.size(); ++index) {
    const uint64_t bit = sketch.words & WordSketch::getBit(words_[index].hash);
    if (bit == 0 || (index < rareWordCount_ && index != foundBy &&
                     !std::ranges::binary_search(words_[index].messages, number)))
      continue;
    if (index < foundBy)
      return std::nullopt;
    shared |= bit;
  }
  return estimateScore(sketch, shared);
}

/// For a line of the message that its sketch does not cover.
std::optional<Bits> ApproximateRetriever::sumSharedRareWords(uint32_t number,
                                                             size_t foundBy) const {
  Bits weight = 0;
  for (size_t index = 0; index < rareWordCount_; ++index) {
    if (index != foundBy && !std::ranges::binary_search(words_[index].messages, number))
      continue;
    if (index < foundBy)
      return std::nullopt;
    weight += words_[index].weight + punctuationAllowance;
  }
  return weight;
}

/// Keeps each pattern once, in an order that does not depend on the layers.
void ApproximateRetriever::keepBestMessages() {
  const auto getPattern = [](const RankedMessage &ranked) {
    return ranked.layer->segment->getMessage(ranked.number).getPattern();
  };
  std::ranges::sort(ranked_, [&](const RankedMessage &left, const RankedMessage &right) {
    return left.rank != right.rank ? left.rank > right.rank : getPattern(left) < getPattern(right);
  });
  ranked_.erase(std::ranges::unique(ranked_, {}, getPattern).begin(), ranked_.end());
  ranked_.resize(std::min(ranked_.size(), maxCandidateCount));
}

/// Returns true if the common words and the punctuation between them may reach `minScore`.
bool ApproximateRetriever::sharesEnough(std::string_view line, Bits minScore) const {
  Bits shared = 0;
  unsigned count = 0;
  unsigned missing = 0;
  bool sharesPair = false;
  uint64_t previous = 0;
  forEachWord(line, [&](const Word &word) {
    const auto found = (wordBits_ & WordSketch::getBit(word.hash)) == 0
                           ? words_.end()
                           : std::ranges::find(words_, word.hash, &LineWord::hash);
    const bool isShared = found != words_.end();
    shared += isShared ? found->weight : 0;
    ++(isShared ? count : missing);
    sharesPair |= isShared && previous != 0 && pairs_[getPairProbe(previous, word.hash)];
    previous = word.hash;
  });
  return count >= 2 && shared >= 0.7F * minScore && (sharesPair || (missing <= 1 && count >= 3));
}

} // namespace tracelsp::resolve
