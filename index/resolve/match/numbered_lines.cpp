#include "index/resolve/match/numbered_lines.h"

#include "index/resolve/decode/number_mask.h"
#include "index/resolve/match/pattern_matcher.h"
#include "index/resolve/retrieve/duplicate_chain.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxLineCount = 64;

uint64_t getRequiredWordBit(uint64_t hash) {
  return uint64_t{1} << (hash % 64);
}

/// Calls `visit(hash)` for each word that every match of the pattern line `text` has after masking.
template <typename Visit>
void forEachRequiredWord(std::string_view text, Visit visit) {
  const bool hasChoice = text.contains(marker::choiceOpen);
  std::optional<MaskableNumber> number = findMaskableNumber(text, 0);
  forEachWord(text, [&](const Word &word) {
    while (number && number->span.end <= word.begin)
      number = findMaskableNumber(text, number->span.end);
    const bool isWhole = !(number && number->span.begin < word.end) &&
                         !(word.begin > 0 && isMarker(text[word.begin - 1])) &&
                         !(word.end < text.size() && isMarker(text[word.end]));
    if (isWhole && !(hasChoice && text.find(marker::choiceClose, word.end) <
                                      text.find(marker::choiceOpen, word.end)))
      visit(word.hash);
  });
}

/// Returns true if the pattern line `text` may match a part of a number.
bool splitsNumbers(std::string_view text) {
  return text.contains(marker::character) ||
         std::ranges::adjacent_find(text, [](char left, char right) {
           return (isNumberMarker(left) && isNumberMarker(right)) ||
                  (isMarker(left) && isDigit(right)) || (isDigit(left) && isMarker(right));
         }) != text.end();
}

/// Returns false if the pattern line `line` cannot match `text` with any numbers, because `text`
/// lacks the literal pieces between its numbers, placeholders and whitespace, in order.
bool hasLiteralPieces(std::string_view line, std::string_view text) {
  const auto isLiteral = [](char byte) {
    return static_cast<unsigned char>(byte) > ' ' && !isDigit(byte);
  };
  std::optional<MaskableNumber> number = findMaskableNumber(line, 0);
  for (size_t offset = 0; offset < line.size();) {
    if (number && number->span.begin <= offset) {
      offset = std::max<size_t>(offset, number->span.end);
      number = findMaskableNumber(line, number->span.end);
    } else if (line[offset] == marker::choiceOpen) {
      offset = line.find(marker::choiceClose, offset);
    } else if (line[offset] == '\x1b') {
      offset += getEscapeSequenceSize(line.substr(offset));
    } else {
      const size_t end =
          skipWhile(line.substr(0, number ? number->span.begin : notFound), offset, isLiteral);
      const size_t found = text.find(TextSpan(offset, end).in(line));
      if (found == notFound)
        return false;
      text.remove_prefix(found + end - offset);
      offset = std::max(end, offset + 1);
    }
  }
  return true;
}

} // namespace

bool KeptNumbers::contains(std::string_view number) const {
  return includesAll || llvm::is_contained(numbers, number);
}

KeptNumbers NumberedLines::findKeptNumbers(std::string_view text) const {
  KeptNumbers kept{.includesAll = isIncomplete};
  for (const NumberedLine &numbered : lines) {
    const bool matches =
        text.contains(numbered.requiredNumber) && matchPattern(numbered.line, text);
    if (matches == numbered.matchesMaskedText)
      continue;
    if (!matches || numbered.requiredNumber.empty())
      return {.includesAll = true};
    const std::string_view pattern = numbered.line.getText();
    for (auto number = findMaskableNumber(pattern, 0); number;
         number = findMaskableNumber(pattern, number->span.end))
      kept.numbers.push_back(number->span.in(pattern));
  }
  return kept;
}

std::span<const NumberedLineFinder::KeyedNumberedLine>
NumberedLineFinder::getKeyedLines(uint64_t wordHash) {
  // `DenseMap` reserves the two largest keys.
  if (const auto known = linesByWord_.find(wordHash >> 1); known != linesByWord_.end())
    return known->second;
  std::vector<KeyedNumberedLine> *lines = nullptr;
  for (const Layer &layer : layers_) {
    const InvertedIndex &index = layer.segment->getWords();
    const uint32_t id = index.findHash(wordHash);
    if (id == InvertedIndex::none)
      continue;
    lines = &linesByWord_[wordHash >> 1];
    for (const KeyedLine &keyed : index.getKeyedLines(id))
      layer.segment->prefetch(keyed.message, 0);
    for (const KeyedLine &keyed : index.getKeyedLines(id)) {
      const PatternLine line =
          PatternLine::getAt(layer.segment->getMessage(keyed.message).getPattern(), keyed.offset);
      const std::string_view text = line.getText();
      if ((!findMaskableNumber(text, 0) && !splitsNumbers(text)) ||
          !DuplicateChain{&layer, keyed.message}.hasVisibleMessage())
        continue;
      uint64_t wordBits = 0;
      forEachRequiredWord(text, [&](uint64_t hash) { wordBits |= getRequiredWordBit(hash); });
      lines->push_back({wordBits, line});
    }
  }
  return lines != nullptr ? *lines : std::span<const KeyedNumberedLine>();
}

void NumberedLineFinder::addKeyNumbers(std::string_view text, KeptNumbers &kept) {
  for (auto number = findMaskableNumber(text, 0); number;
       number = findMaskableNumber(text, number->span.end)) {
    const std::string_view digits = number->span.in(text);
    if (std::ranges::all_of(digits, isDigit))
      continue;
    const size_t begin = skipBackWhile(text, number->span.begin, isAsciiLetter);
    forEachWord(TextSpan(begin, number->span.end).in(text), [&](const Word &word) {
      if (llvm::any_of(getKeyedLines(word.hash), [&](const KeyedNumberedLine &keyed) {
            return keyed.line.getText().contains(digits) && matchPattern(keyed.line, text);
          }))
        kept.includesAll = true;
    });
  }
}

NumberedLines NumberedLineFinder::findLines(std::string_view text) {
  llvm::SmallVector<uint64_t, 64> words;
  uint64_t wordBits = 0;
  forEachWord(text, [&](const Word &word) {
    if ((wordBits & getRequiredWordBit(word.hash)) == 0 || !llvm::is_contained(words, word.hash))
      words.push_back(word.hash);
    wordBits |= getRequiredWordBit(word.hash);
  });
  NumberedLines found;
  for (const uint64_t key : words)
    for (const KeyedNumberedLine &keyed : getKeyedLines(key)) {
      if ((keyed.wordBits & ~wordBits) != 0)
        continue;
      const std::string_view pattern = keyed.line.getText();
      bool hasAllWords = true;
      forEachRequiredWord(pattern,
                          [&](uint64_t hash) { hasAllWords &= llvm::is_contained(words, hash); });
      if (!hasAllWords || !hasLiteralPieces(pattern, text))
        continue;
      if (found.lines.size() == maxLineCount)
        return {.isIncomplete = true};
      const std::optional<MaskableNumber> number = findMaskableNumber(pattern, 0);
      const bool requiresNumber =
          number && !splitsNumbers(pattern) && !pattern.contains(marker::choiceOpen);
      found.lines.push_back({keyed.line, requiresNumber ? number->span.in(pattern) : "",
                             matchPattern(keyed.line, text).has_value()});
    }
  return found;
}

} // namespace tracelsp::resolve
