#include "index/query/search.h"

#include "index/store/layer_merger.h"

#include <algorithm>

namespace tracelsp {
namespace {

/// Returns the number of the first message of `segment` with `pattern`, or `InvertedIndex::none`.
uint32_t findFirstWithPattern(const Segment &segment, std::string_view pattern) {
  const InvertedIndex &index = segment.getWords();
  std::span<const uint32_t> shortestPostings;
  size_t wordCount = 0;
  forEachWord(pattern, [&](Word word) {
    const uint32_t id = index.findHash(word.hash);
    const auto postings =
        id != InvertedIndex::none ? index.getPostings(id) : std::span<const uint32_t>();
    if (wordCount++ == 0 || postings.size() < shortestPostings.size())
      shortestPostings = postings;
  });
  const auto first = std::ranges::find(shortestPostings, pattern, [&](uint32_t number) {
    return segment.getMessage(number).getPattern();
  });
  return first != shortestPostings.end() ? *first : InvertedIndex::none;
}

} // namespace

std::vector<Message> findDuplicates(const Snapshot &snapshot, const Message &message) {
  std::vector<Message> duplicates;
  LayerMerger merger;
  for (const Layer &layer : snapshot.getLayers()) {
    const Segment &segment = *layer.segment;
    merger.beginLayer(layer, duplicates);
    for (uint32_t number = findFirstWithPattern(segment, message.getPattern());
         number != InvertedIndex::none; number = segment.getWords().getNextDuplicate(number)) {
      const MessageSummary summary = segment.getSummaries()[number];
      const bool isPrinted = static_cast<Level>(summary.level) != Level::Text;
      if (layer.isVisible(summary.file) && (isPrinted || message.getLevel() == Level::Text) &&
          segment.getMessage(number) != message)
        duplicates.push_back(segment.getMessage(number));
    }
    merger.endLayer(duplicates, &Message::getPath);
  }
  return duplicates;
}

} // namespace tracelsp
