#include "index/resolve/retrieve/exact_candidates.h"

#include "index/resolve/decode/text_span.h"

#include <algorithm>

namespace tracelsp::resolve {

std::span<const ExactCandidate> ExactRetriever::findCandidates(std::string_view text, size_t from) {
  readWords(text, from);
  candidates_.clear();
  for (const Layer &layer : layers_)
    addCandidates(layer);
  return candidates_;
}

bool ExactRetriever::hasWord(const Word &word) const {
  return std::ranges::binary_search(words_, word.hash, {}, &LineWord::hash);
}

void ExactRetriever::addProbe(Probe probe) {
  probes_[distinctProbeCount_] = probe;
  distinctProbeCount_ += !hasProbe(probe);
  probeGenerations_[probe] = generation_;
}

void ExactRetriever::readWords(std::string_view text, size_t from) {
  words_.clear();
  if (++generation_ == 0) {
    probeGenerations_ = {};
    generation_ = 1;
  }
  distinctProbeCount_ = 0;
  addProbe(noProbe);
  wordBits_ = 0;
  const bool isLong = text.size() > longLineBytes;
  Word previous;
  unsigned runLength = 0; // The number of lower-case words directly before this one.
  for (size_t offset = 0; offset < text.size();) {
    if (isDigit(text[offset])) {
      const Word number = readNumber(text, offset);
      wordBits_ |= getWordBit(number.hash);
      addProbe(getWordProbe(number.hash));
      for (; offset < number.end; ++offset)
        addProbe(getByteProbe(text[offset]));
      continue;
    }
    if (!startsWord(text, offset)) {
      addProbe(getByteProbe(text[offset++]));
      continue;
    }
    const Word word = readWord(text, offset);
    const char left = offset > 0 ? text[offset - 1] : ' ';
    const bool continuesRun =
        previous.end > from && offset == previous.end + 1 && left == ' ' && text[offset - 2] >= 'a';
    runLength = continuesRun ? runLength + 1 : 0;
    if (offset >= from) {
      using namespace word_context;
      const WordContext context =
          describeWord(describeSide(left), TextSpan(offset, word.end).in(text),
                       describeSide(word.end < text.size() ? text[word.end] : ' ')) |
          (runLength < 2 || isUpper(text[offset]) ? startsPhrase : 0);
      const auto known = hasProbe(getWordProbe(word.hash)) && !isLong
                             ? std::ranges::find(words_, word.hash, &LineWord::hash)
                             : words_.end();
      if (known != words_.end())
        *known = {word.hash, known->begin, word.end, known->context | context};
      else
        words_.push_back({word.hash, word.begin, word.end, context});
      for (const Layer &layer : layers_)
        layer.segment->getWords().prefetch(word.hash);
    }
    wordBits_ |= getWordBit(word.hash);
    addProbe(getWordProbe(word.hash));
    addProbe(getPairProbe(previous.hash, word.hash));
    previous = word;
    offset = word.end;
  }
  if (isLong) {
    std::ranges::sort(words_, {}, &LineWord::hash);
    words_.erase(std::ranges::unique(words_, {}, &LineWord::hash).begin(), words_.end());
    for (LineWord &word : words_)
      word = {word.hash, 0, static_cast<uint32_t>(text.size()), ~WordContext{0}};
  }
}

/// Writes the lines of `list` whose first probe the text has to `passed_`, starting at `count`.
/// Returns the new count.
size_t ExactRetriever::filterByFirstProbe(const KeyedList &list, size_t count) {
  const std::span firstProbes(list.firstProbes, list.lines.size());
  passed_.resize(std::max(passed_.size(), count + firstProbes.size()));
  auto *const passed = passed_.data();
  constexpr size_t binarySearchCost = 32; // In scanned entries.
  if (firstProbes.size() >= InvertedIndex::minSortedLineCount &&
      firstProbes.size() > distinctProbeCount_ * binarySearchCost) {
    for (const Probe probe : std::span(probes_).first(distinctProbeCount_))
      for (auto entry = std::ranges::lower_bound(firstProbes, probe);
           entry != firstProbes.end() && *entry == probe; ++entry)
        passed[count++].first = &list.lines[entry - firstProbes.begin()];
    return count;
  }
  // Branch-free, because the outcome is unpredictable.
  for (size_t index = 0; index < firstProbes.size(); ++index) {
    passed[count].first = &list.lines[index];
    count += hasProbe(firstProbes[index]);
  }
  return count;
}

// The loads within each loop are independent, so their cache misses overlap.
void ExactRetriever::addCandidates(const Layer &layer) {
  const InvertedIndex &index = layer.segment->getWords();
  lists_.clear();
  for (const LineWord &key : words_)
    if (const uint32_t id = index.findHash(key.hash); id != InvertedIndex::none) {
      lists_.push_back({index.getKeyedLines(id), index.getFirstProbes(id), &key});
      __builtin_prefetch(lists_.back().firstProbes);
    }

  size_t count = 0;
  for (const KeyedList &list : lists_)
    for (const size_t end = filterByFirstProbe(list, count); count < end; ++count) {
      passed_[count].second = list.key;
      __builtin_prefetch(passed_[count].first);
    }

  size_t keptCount = 0;
  for (size_t entry = 0; entry < count; ++entry) {
    const auto [keyed, key] = passed_[keptCount] = passed_[entry];
    keptCount += static_cast<unsigned>(
                     ((keyed->context & ~key->context) | (keyed->wordBits & ~wordBits_)) == 0) &
                 static_cast<unsigned>(hasProbe(keyed->probes[1])) &
                 static_cast<unsigned>(hasProbe(getByteProbe(keyed->punctuation)));
  }
  for (const auto &[keyed, key] : std::span(passed_).first(keptCount)) {
    candidates_.push_back({keyed, &layer, key->begin, key->end});
    layer.segment->prefetch(keyed->message, 0);
  }
}

} // namespace tracelsp::resolve
