#include "index/query/ranking.h"

#include "index/store/search_table.h"
#include "index/support/parallel_for.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

namespace tracelsp {
namespace {

constexpr unsigned ranksPerQuality = 6;
constexpr unsigned rankCount = (static_cast<unsigned>(MatchQuality::Words) + 1) * ranksPerQuality;
/// Matching this many messages takes several times as long as starting a thread.
constexpr size_t minCandidatesPerThread = 4000;
constexpr size_t batchSize = 64;

unsigned getBestRank(MatchQuality quality) {
  return static_cast<unsigned>(quality) * ranksPerQuality;
}

/// A lower rank is better.
unsigned computeRank(MatchQuality quality, MessageSummary summary) {
  const auto level = static_cast<Level>(summary.level);
  const unsigned levelRank = (isLogLevel(level) ? 0 : 1) + (level == Level::Text ? 1 : 0);
  return getBestRank(quality) + (levelRank * 2) + summary.inTest;
}

struct RankedMessage {
  unsigned rank;
  uint32_t rootIndex;
  Message message;
};

/// Receives messages in source order, and rejects those that cannot be among the best `limit`.
class TopMessages {
public:
  explicit TopMessages(size_t limit) : limit_(limit) {}

  bool acceptsRank(unsigned rank) const { return rank < cutoff_; }
  void add(RankedMessage ranked) {
    if (!acceptsRank(ranked.rank))
      return;
    messages_.push_back(ranked);
    ++countByRank_[ranked.rank];
    ++countBelowCutoff_;
    while (countBelowCutoff_ >= limit_)
      countBelowCutoff_ -= countByRank_[--cutoff_];
  }
  std::span<const RankedMessage> getMessages() const { return messages_; }

private:
  size_t limit_;
  std::vector<RankedMessage> messages_;
  std::array<size_t, rankCount> countByRank_ = {};
  unsigned cutoff_ = rankCount;
  size_t countBelowCutoff_ = 0;
};

/// Returns the candidates of `matcher` in the files of `layer` that `filter` selects.
SearchCandidates findLayerCandidates(const Layer &layer, const QueryMatcher &matcher,
                                     const Filter &filter) {
  const Segment &segment = *layer.segment;
  if (segment.getSummaries().empty())
    return {};
  SearchCandidates candidates = matcher.findCandidates(segment);
  if (layer.hidden.empty() && filter.paths.empty() && filter.pathsByRoot.empty() &&
      filter.terms.empty())
    return candidates;
  const std::vector<bool> isSelected = selectFiles(layer, filter);
  for (auto begin = isSelected.begin();
       (begin = std::find(begin, isSelected.end(), false)) != isSelected.end();) {
    const auto end = std::find(begin, isSelected.end(), true);
    candidates.possible.reset(segment.getFirstMessage(begin - isSelected.begin()),
                              segment.getFirstMessage(end - isSelected.begin()));
    begin = end;
  }
  return candidates;
}

/// The search of one layer.
struct LayerSearch {
  const Segment &segment;
  uint32_t rootIndex;
  const QueryMatcher &matcher;
  const SearchQuery &query;
  const SearchCandidates &candidates;
  const bool searchesTranslations;

  /// Processes the candidates in a range of machine words of the bit set. Returns the match count.
  size_t searchRange(size_t firstWord, size_t endWord, TopMessages &topMessages) const {
    const auto words = candidates.possible.getData();
    constexpr size_t bitsInWord = 64;
    static_assert(sizeof(words[0]) * 8 == bitsInWord, "`SearchTable` has 64-bit words");
    const SearchTable table(segment.getTables().search);
    const std::span<const uint64_t> assertions = table.getAssertions();
    const std::span<const uint64_t> translations = table.getTranslations();
    const std::span<const MessageSummary> summaries = segment.getSummaries();
    const bool areAllMatches = candidates.areAllMatches && !query.filter.needsMessageFields();
    const bool acceptsAllLevels = query.filter.levels.all();
    size_t total = 0;
    llvm::SmallVector<uint32_t, batchSize> batch;
    for (size_t word = firstWord; word < endWord; ++word) {
      uint64_t bits = words[word];
      if (bits == 0)
        continue;
      if (isCancelled())
        break;
      bits &= searchesTranslations ? translations[word] : ~translations[word];
      if (!query.filter.includesAssertions)
        bits &= ~assertions[word];
      for (; bits != 0; bits &= bits - 1) {
        const size_t number = (word * bitsInWord) + std::countr_zero(bits);
        if (!acceptsAllLevels && !query.filter.levels[summaries[number].level])
          continue;
        // The first test spares most matches of a frequent word the load of their summary.
        if (const MatchQuality quality = getMaxQuality(number);
            areAllMatches && (!topMessages.acceptsRank(getBestRank(quality)) ||
                              !topMessages.acceptsRank(computeRank(quality, summaries[number]))))
          ++total;
        else
          batch.push_back(number);
        if (batch.size() == batchSize) {
          total += matchBatch(batch, topMessages);
          batch.clear();
        }
      }
    }
    return total + matchBatch(batch, topMessages);
  }

  bool isCancelled() const { return query.cancelled != nullptr && *query.cancelled; }

  MatchQuality getMaxQuality(size_t number) const {
    if (candidates.mayBeWholeMessage(number))
      return MatchQuality::WholeMessage;
    return candidates.wholeWord.empty() || candidates.wholeWord[number] ? MatchQuality::WholePhrase
                                                                        : MatchQuality::Phrase;
  }

  /// Returns the match count. Reaching a pattern takes four dependent cache misses, so each load
  /// is prefetched for the whole batch, which overlaps the misses.
  size_t matchBatch(std::span<const uint32_t> numbers, TopMessages &topMessages) const {
    for (const uint32_t number : numbers)
      __builtin_prefetch(&segment.getFiles()[segment.getSummaries()[number].file].extracted);
    for (const uint32_t number : numbers)
      __builtin_prefetch(
          segment.getFiles()[segment.getSummaries()[number].file].extracted.getBytes().data());
    std::array<Message, batchSize> messages;
    for (size_t index = 0; index < numbers.size(); ++index) {
      messages[index] = segment.getMessage(numbers[index]);
      __builtin_prefetch(&messages[index].getRecord().pattern);
    }
    std::array<std::string_view, batchSize> patterns;
    for (size_t index = 0; index < numbers.size(); ++index) {
      patterns[index] = messages[index].getPattern();
      __builtin_prefetch(patterns[index].data());
      __builtin_prefetch(patterns[index].data() + patterns[index].size());
    }

    const bool needsMessageFields = query.filter.needsMessageFields();
    size_t total = 0;
    for (size_t index = 0; index < numbers.size(); ++index) {
      if (needsMessageFields && !query.filter.acceptsMessage(messages[index]))
        continue;
      if (const std::optional<MatchQuality> quality = matcher.matchPattern(patterns[index])) {
        ++total;
        topMessages.add({computeRank(*quality, segment.getSummaries()[numbers[index]]), rootIndex,
                         messages[index]});
      }
    }
    return total;
  }
};

/// Searches either the originals or the translations. `candidates` has an element for each layer.
RankedSearchResult rankVariants(const Snapshot &snapshot, const QueryMatcher &matcher,
                                const SearchQuery &query,
                                std::span<const SearchCandidates> candidates,
                                bool searchesTranslations) {
  const size_t limit = query.limit != 0 ? query.limit : SIZE_MAX;
  std::vector<RankedMessage> rankedMessages;
  std::atomic<size_t> total = 0;
  for (const auto &[layer, layerCandidates] : llvm::zip(snapshot.getLayers(), candidates)) {
    if (layerCandidates.possible.empty())
      continue;
    const LayerSearch layerSearch = {*layer.segment, layer.rootIndex, matcher,
                                     query,          layerCandidates, searchesTranslations};
    const size_t matchCount = layerCandidates.areAllMatches && !query.filter.needsMessageFields()
                                  ? 0
                                  : layerCandidates.countPossible(SIZE_MAX);
    const size_t words = layerCandidates.possible.getData().size();
    std::vector<TopMessages> parts(1 + (matchCount / minCandidatesPerThread), TopMessages(limit));
    parallelFor(parts.size(), query.threads, [&](size_t part, unsigned) {
      total += layerSearch.searchRange(words * part / parts.size(),
                                       words * (part + 1) / parts.size(), parts[part]);
    });

    const auto previousSize = static_cast<ptrdiff_t>(rankedMessages.size());
    for (const TopMessages &part : parts)
      rankedMessages.append_range(part.getMessages());
    std::ranges::stable_sort(rankedMessages.begin() + previousSize, rankedMessages.end(), {},
                             &RankedMessage::rank);
    std::ranges::inplace_merge(
        rankedMessages, rankedMessages.begin() + previousSize, {}, [](const RankedMessage &ranked) {
          return std::tuple(ranked.rank, ranked.rootIndex, ranked.message.getPath());
        });
    rankedMessages.resize(std::min(rankedMessages.size(), limit));
  }

  RankedSearchResult ranking = {{.total = total}};
  for (const RankedMessage &ranked : rankedMessages)
    ranking.result.messages.push_back(ranked.message);
  if (!rankedMessages.empty())
    ranking.bestQuality = static_cast<MatchQuality>(rankedMessages.front().rank / ranksPerQuality);
  return ranking;
}

} // namespace

RankedSearchResult rankMessages(const Snapshot &snapshot, const QueryMatcher &matcher,
                                const SearchQuery &query) {
  std::vector<SearchCandidates> candidates;
  for (const Layer &layer : snapshot.getLayers())
    candidates.push_back(findLayerCandidates(layer, matcher, query.filter));
  RankedSearchResult originals = rankVariants(snapshot, matcher, query, candidates, false);
  const auto hasTranslations = [](const Layer &layer) { return layer.segment->hasTranslations(); };
  if (originals.bestQuality || std::ranges::none_of(snapshot.getLayers(), hasTranslations))
    return originals;
  return rankVariants(snapshot, matcher, query, candidates, true);
}

} // namespace tracelsp
