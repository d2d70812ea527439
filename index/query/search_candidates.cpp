#include "index/query/search_candidates.h"

#include "index/store/search_table.h"
#include "index/support/byte_block.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <bit>

namespace tracelsp {
namespace {

/// A run of letters in a query term. `startsWord` and `endsWord` are true where the term has
/// another character next to the run, which makes that end a word boundary.
struct LetterRun {
  std::string_view letters;
  bool startsWord;
  bool endsWord;

  /// Higher for a run that is likely to match fewer messages or to be faster to look up.
  size_t getSelectivity() const { return letters.size() + (startsWord && endsWord ? 2 : 0); }
  /// Returns the approximate number of messages that can be matched in the time of one lookup.
  size_t getLookupCost() const {
    if (getSelectivity() > 2)
      return 1000;
    return getSelectivity() == 2 ? 5000 : 30'000;
  }

  auto operator<=>(const LetterRun &) const = default;
};

void addPostings(const InvertedIndex &words, std::optional<uint32_t> wordId,
                 llvm::BitVector &messages) {
  if (wordId)
    for (const uint32_t message : words.getPostings(*wordId))
      messages.set(message);
}

void addMessagesContaining(const InvertedIndex &words, const LetterRun &run,
                           llvm::BitVector &messages) {
  const std::string_view vocabulary = words.getVocabulary();
  const std::string needle =
      (run.startsWord ? "\n" : "") + std::string(run.letters) + (run.endsWord ? "\n" : "");
  // `searchOffset` is at the newline before `wordId`.
  uint32_t wordId = 0;
  for (size_t searchOffset = 0; searchOffset < vocabulary.size(); ++wordId) {
    const size_t found = findSubstring(vocabulary, needle, searchOffset);
    if (found == std::string_view::npos)
      break;
    const size_t offset = found + (run.startsWord ? 1 : 0);
    // A short run matches every few words; counting newlines is then faster than a binary search.
    constexpr size_t maxLinearDistance = 128;
    wordId = offset - searchOffset < maxLinearDistance
                 ? wordId + std::count(&vocabulary[searchOffset + 1], &vocabulary[offset], '\n')
                 : words.getWordAt(offset);
    addPostings(words, wordId, messages);
    searchOffset = vocabulary.find('\n', offset);
  }
}

/// Removes from `candidates` the messages that lack a run of letters of `texts`, which are lower
/// case. Stops when the remaining candidates are faster to match than to look up.
void intersectLetterRuns(const Segment &segment, std::span<const std::string> texts,
                         SearchCandidates &candidates) {
  std::vector<LetterRun> runs;
  for (const std::string_view text : texts) {
    forEachWord(text, [&](Word word) {
      runs.push_back({text.substr(word.begin, word.end - word.begin), word.begin != 0,
                      word.end != text.size()});
    });
  }
  std::ranges::sort(runs, std::greater(),
                    [](const LetterRun &run) { return std::pair(run.getSelectivity(), run); });
  runs.erase(std::ranges::unique(runs).begin(), runs.end());

  const InvertedIndex &words = segment.getWords();
  llvm::BitVector found(candidates.possible.size());
  for (const LetterRun &run : runs) {
    if (candidates.countPossible(run.getLookupCost() + 1) <= run.getLookupCost()) {
      candidates.areAllMatches = false;
      break;
    }
    addPostings(words, words.find(run.letters), found.reset());
    candidates.wholeWord &= found;
    if (!run.startsWord || !run.endsWord)
      addMessagesContaining(words, run, found);
    candidates.possible &= found;
  }
}

/// Removes from `messages` those that one of `filters` lacks. Reads no further filter for a block
/// of messages that earlier ones have all excluded.
void intersectFilters(std::span<const std::span<const uint64_t>> filters,
                      llvm::BitVector &messages) {
  if (filters.empty())
    return;
  std::vector<uint64_t> words(std::from_range, filters.front());
  constexpr size_t blockSize = 8; // One cache line.
  for (size_t first = 0; first < words.size(); first += blockSize) {
    const size_t end = std::min(first + blockSize, words.size());
    uint64_t remaining = 1;
    for (size_t filter = 1; filter < filters.size() && remaining != 0; ++filter) {
      remaining = 0;
      for (size_t index = first; index < end; ++index)
        remaining |= words[index] &= filters[filter][index];
    }
  }
  messages.clearBitsNotInMask(reinterpret_cast<const uint32_t *>(words.data()), words.size() * 2);
}

SearchCandidates selectAllMessages(const Segment &segment) {
  const size_t messageCount = segment.getSummaries().size();
  return {llvm::BitVector(messageCount, true), llvm::BitVector(messageCount, true)};
}

/// Returns true if the index alone tells which messages contain `word`.
bool isIndexedExactly(llvm::StringRef word) {
  return (word.size() == 1 && (llvm::isDigit(word.front()) || llvm::isPunct(word.front()))) ||
         std::ranges::all_of(word, llvm::isLower);
}

} // namespace

size_t SearchCandidates::countPossible(size_t maxCount) const {
  size_t count = 0;
  // Most words are zero, and `std::popcount` is a library call on baseline x86-64.
  for (const auto word : possible.getData())
    if (word != 0 && (count += std::popcount(word)) >= maxCount)
      return maxCount;
  return count;
}

SearchCandidates findCandidatesWithAll(const Segment &segment, std::span<const std::string> texts) {
  SearchCandidates candidates = selectAllMessages(segment);
  intersectLetterRuns(segment, texts, candidates);
  return candidates;
}

SearchCandidates findCandidatesWithWords(const Segment &segment,
                                         std::span<const std::string> words) {
  SearchCandidates candidates = selectAllMessages(segment);
  candidates.areAllMatches = std::ranges::all_of(words, isIndexedExactly);
  if (words.empty())
    return candidates;

  const SearchTable table(segment.getTables().search);
  const std::string phrase = llvm::join(words, " ");
  candidates.alphanumericCounts = table.getAlphanumericCounts();
  candidates.queryAlphanumericCount = countAlphanumerics(phrase);
  intersectFilters(table.getFilters(phrase), candidates.possible);

  std::vector<std::string> foldedWords(words.size());
  std::ranges::transform(words, foldedWords.begin(), foldCase);
  intersectLetterRuns(segment, foldedWords, candidates);
  return candidates;
}

} // namespace tracelsp
