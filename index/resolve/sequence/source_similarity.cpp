#include "index/resolve/sequence/source_similarity.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace tracelsp::resolve {
namespace {

constexpr uint32_t sourceLineCount = 80;
constexpr size_t maxSourceBytes = 8192;
constexpr size_t maxLogTextBytes = 1024;
constexpr size_t maxLogWordCount = 64;
constexpr size_t minWordBytes = 3;
constexpr Bits maxSimilarity = 3;

/// Calls `visit(hash)` for the words of `text`, with `camelCase` names split. `int16` is also
/// `int`.
template <typename Visit>
void forEachNamePart(std::string_view text, Visit visit) {
  for (size_t begin = 0; begin < text.size();) {
    size_t end = skipWhile(text, begin, isUpper);
    const size_t lowerEnd =
        skipWhile(text, end, [](char byte) { return byte >= 'a' && byte <= 'z'; });
    // The last capital of `IVUser` starts the next part.
    end = end > begin + 1 && lowerEnd > end ? end - 1 : lowerEnd;
    if (end - begin >= minWordBytes) {
      visit(hashName(TextSpan(begin, end).in(text)));
      if (const size_t digitsEnd = skipWhile(text, end, isDigit); digitsEnd > end)
        visit(hashName(TextSpan(begin, digitsEnd).in(text)));
    }
    begin = std::max(end, begin + 1);
  }
}

} // namespace

llvm::ArrayRef<uint32_t> SourceSimilarity::getSourceWords(const Message &message) {
  const uint64_t key = extendHash(0, reinterpret_cast<uintptr_t>(&message.getRecord()));
  if (const std::vector<uint32_t> *cached = sourceWords_.find(key))
    return *cached;
  std::vector<uint32_t> &words = lastSourceWords_;
  words.clear();
  forEachNamePart(llvm::StringRef(reader_.readLeadingSource(message, sourceLineCount))
                      .take_back(maxSourceBytes),
                  [&](uint32_t hash) { words.push_back(hash); });
  std::ranges::sort(words);
  words.erase(std::ranges::unique(words).begin(), words.end());
  if (sourceWords_.admit(key))
    sourceWords_.insert(key, words, words.size() * sizeof(uint32_t));
  return words;
}

void SourceSimilarity::addFeatures(const TextAnalysis &part, std::string_view nextText,
                                   std::span<Candidate> candidates) {
  const Bits minScore = getBestTotal(candidates) - weights_[Weight::SourceRange];
  const auto isCompeting = [&](const Candidate &other) { return other.score.total >= minScore; };
  const auto competingCount = static_cast<Bits>(llvm::count_if(candidates, isCompeting));
  if (competingCount < 2)
    return;

  // The words of a competitor's own pattern are scored as its text.
  llvm::SmallVector<uint32_t, 32> literalWords;
  const LineMatch *lastMatch = nullptr;
  for (const Candidate &candidate : llvm::make_filter_range(candidates, isCompeting))
    if (const LineMatch &match = part.getMatch(candidate);
        std::exchange(lastMatch, &match) != &match)
      forEachNamePart(match.line.getText(), [&](uint32_t hash) { literalWords.push_back(hash); });

  llvm::SmallVector<uint32_t, maxLogWordCount> words;
  const auto addWord = [&](uint32_t hash) {
    if (words.size() < maxLogWordCount && !llvm::is_contained(literalWords, hash) &&
        !llvm::is_contained(words, hash))
      words.push_back(hash);
  };
  forEachNamePart(part.decoded.text.substr(0, maxLogTextBytes), addWord);
  const size_t ownWordCount = words.size();
  forEachNamePart(nextText.substr(0, maxLogTextBytes), addWord);

  // For each candidate, a bit for each of `words` that its code has.
  llvm::SmallVector<uint64_t, 32> sharedWords(candidates.size());
  std::array<uint32_t, maxLogWordCount> candidateCounts = {};
  for (size_t index = 0; index < candidates.size(); ++index) {
    if (!isCompeting(candidates[index]))
      continue;
    const llvm::ArrayRef<uint32_t> source = getSourceWords(candidates[index].statement->message);
    for (size_t word = 0; word < words.size(); ++word)
      if (std::ranges::binary_search(source, words[word])) {
        sharedWords[index] |= uint64_t{1} << word;
        ++candidateCounts[word];
      }
  }

  // A word that only one candidate has counts 1, and a word that all have counts 0.
  std::array<Bits, maxLogWordCount> rarities = {};
  for (size_t word = 0; word < words.size(); ++word)
    if (candidateCounts[word] > 0)
      rarities[word] =
          1 - std::log2(static_cast<Bits>(candidateCounts[word])) / std::log2(competingCount);
  const auto addFeature = [&](Weight feature, uint64_t wordMask) {
    llvm::SmallVector<Bits, 32> similarities;
    Bits best = 0;
    for (const uint64_t shared : sharedWords) {
      Bits sum = 0;
      for (uint64_t rest = shared & wordMask; rest != 0; rest &= rest - 1)
        sum += rarities[std::countr_zero(rest)];
      similarities.push_back(std::min(sum, maxSimilarity));
      best = std::max(best, similarities.back());
    }
    for (size_t index = 0; index < candidates.size(); ++index)
      candidates[index].score.add(weights_, feature, similarities[index] - best);
  };
  const uint64_t ownMask = llvm::maskTrailingOnes<uint64_t>(ownWordCount);
  // Outside C and C++, values are mostly paths, URLs and class names, whose words match by chance.
  if (!candidates.front().statement->isInModule)
    addFeature(Weight::SourceWords, ownMask);
  addFeature(Weight::SourceWordsNext, ~ownMask);
}

} // namespace tracelsp::resolve
