#include "index/resolve/retrieve/term_statistics.h"

#include "index/model/pattern.h"

#include <algorithm>
#include <cmath>

namespace tracelsp::resolve {

TermStatistics::TermStatistics(const Snapshot &snapshot) : layers_(snapshot.getLayers()) {
  for (const Layer &layer : layers_) {
    std::vector<TextSpan> &hidden = hiddenRanges_.emplace_back();
    messageCount_ +=
        layer.segment->getSummaries().size() - layer.segment->getWords().getTranslationCount();
    for (uint32_t file = 0; file < layer.hidden.size(); ++file) {
      if (!layer.hidden[file])
        continue;
      const uint32_t first = layer.segment->getFirstMessage(file);
      const IndexedFile &hiddenFile = layer.segment->getFiles()[file];
      hidden.emplace_back(first, first + hiddenFile.getMessagesWithTranslations().size());
      messageCount_ -= hiddenFile.getMessages().size();
    }
  }
  selectionCost_ = std::log2(static_cast<Bits>(messageCount_) / 4 + 32);
}

TermStatistics::Entry TermStatistics::computeEntry(const Word &word) const {
  size_t count = 0;
  size_t translationCount = 0;
  for (size_t layer = 0; layer < layers_.size(); ++layer) {
    const InvertedIndex &table = layers_[layer].segment->getWords();
    const uint32_t id = table.findHash(word.hash);
    if (id == InvertedIndex::none)
      continue;
    const std::span<const uint32_t> messages = table.getPostings(id);
    count += messages.size();
    translationCount += table.getTranslationCount(id);
    auto next = messages.begin();
    for (const TextSpan hidden : hiddenRanges_[layer]) {
      const auto first = std::lower_bound(next, messages.end(), hidden.begin);
      for (next = first; next != messages.end() && *next < hidden.end; ++next) {
        --count;
        translationCount -= layers_[layer].segment->getSummaries()[*next].isTranslation;
      }
      if (next == messages.end())
        break;
    }
  }
  // A word of a translation is about as frequent as its original, which many locales repeat.
  constexpr size_t typicalLocaleCount = 8;
  const size_t frequency =
      std::max(count - translationCount, translationCount / typicalLocaleCount);
  // The word must also be at one position among the words of a message.
  constexpr Bits positionInformation = 2;
  // Smoothing: a small tree says little about how common a word is.
  const Bits byFrequency =
      positionInformation + std::log2(static_cast<Bits>(messageCount_ + 1024) / (frequency + 1.0F));
  // A short word occurs by chance, however rare it is in the tree.
  const Bits bySize = 1.5F + symbolInformation * static_cast<Bits>(word.end - word.begin);
  return {word.hash, static_cast<uint32_t>(count), std::min(std::max(byFrequency, 3.0F), bySize)};
}

Bits TermStatistics::getInformation(std::string_view text) {
  constexpr Bits repeatInformation = 0.4;
  Bits total = 0;
  for (size_t offset = 0; offset < text.size(); ++offset) {
    const char byte = text[offset];
    if (startsWord(text, offset)) {
      const Word word = readWord(text, offset);
      total += getInformation(word);
      offset = word.end - 1;
    } else if (byte == ' ') {
      total += repeatInformation;
    } else if (static_cast<unsigned char>(byte) > ' ') {
      total += offset > 0 && text[offset - 1] == byte ? repeatInformation : symbolInformation;
    } else if (isNumberMarker(byte)) {
      total += symbolInformation;
    } else if (byte == marker::choiceOpen) {
      offset = std::min(text.find(marker::choiceClose, offset), text.size());
    } else if (byte == '\x1b') {
      offset += getEscapeSequenceSize(text.substr(offset)) - 1;
    }
  }
  return total;
}

} // namespace tracelsp::resolve
