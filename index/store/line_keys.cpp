#include "index/store/line_keys.h"

#include "index/model/pattern.h"

#include <llvm/ADT/SmallVector.h>

#include <algorithm>

namespace tracelsp {
namespace {

struct PatternWord {
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t option = 0;      ///< The 1-based index of the enclosing choice option, or 0.
  bool isWhole = false;     ///< No placeholder can add letters to it.
  bool followsWord = false; ///< It and the previous word are whole, with no placeholder between.
};

class KeyChooser {
public:
  KeyChooser(std::string_view line, std::span<const CountedWord> words,
             llvm::function_ref<void(size_t, KeyedLine)> addKey)
      : line_(line), counted_(words), addKey_(addKey) {
    readWords();
  }

  void run() {
    if (addRarestKey(0, words_.size(), 0))
      return;
    for (size_t begin = 0, end = 0; begin < words_.size(); begin = end) {
      const uint32_t option = words_[begin].option;
      while (end < words_.size() && words_[end].option == option)
        ++end;
      if (option != 0 && addRarestKey(begin, end, option))
        continue;
      // No word is always whole, so any word that is whole in the log line must find it.
      for (size_t index = begin; index < end; ++index)
        if (words_[index].end - words_[index].begin > 2)
          addKey_(index, makeKeyedLine(index));
    }
  }

private:
  void readWords() {
    uint32_t options = 0;
    bool inChoice = false;
    bool afterWhole = false;
    for (size_t at = 0; at < line_.size();) {
      const char byte = line_[at];
      if (startsWord(line_, at)) {
        PatternWord &word = words_.emplace_back();
        word.begin = at;
        word.end = at = readWord(line_, at).end;
        word.option = inChoice ? options : 0;
        word.isWhole = startsIdeograph(line_.substr(word.begin)) ||
                       (!mayAddLetters(getByteBefore(word)) && !mayAddLetters(getByteAfter(word)));
        word.followsWord = word.isWhole && afterWhole;
        afterWhole = word.isWhole;
        continue;
      }
      if (static_cast<unsigned char>(byte) > ' ' && !inChoice) {
        recordPunctuation(byte);
        recordNumber(at);
      } else if (isMarker(byte)) {
        afterWhole = false;
        inChoice = byte == marker::choiceOpen || byte == marker::choiceOr;
        options += inChoice ? 1 : 0;
      }
      at += byte == '\x1b' ? getEscapeSequenceSize(line_.substr(at)) : 1;
    }
  }

  /// Records the number that starts at `offset`, if no placeholder can add digits to it.
  void recordNumber(size_t offset) {
    const auto mayBeDigit = [](char byte) {
      return (byte >= '0' && byte <= '9') || isMarker(byte) || byte == '\x1b';
    };
    if (offset > 0 && mayBeDigit(line_[offset - 1]))
      return;
    const Word number = readNumber(line_, offset);
    if (number.end == offset || (number.end < line_.size() && mayBeDigit(line_[number.end])))
      return;
    numberBits_ |= getWordBit(number.hash);
    if (number.end - number.begin >= longestNumber_.end - longestNumber_.begin)
      longestNumber_ = number;
  }

  /// Keeps the two bytes that are least frequent in logs.
  void recordPunctuation(char byte) {
    static constexpr std::array<uint8_t, 256> rarities = [] {
      constexpr std::string_view commonestFirst = ":.0123456789-[],/_()";
      std::array<uint8_t, 256> table = {};
      for (unsigned mark = 1; mark < table.size(); ++mark)
        table[mark] =
            1 + std::min(commonestFirst.find(static_cast<char>(mark)), commonestFirst.size());
      return table;
    }();
    const auto getRarity = [](char mark) { return rarities[static_cast<unsigned char>(mark)]; };
    if (getRarity(byte) > getRarity(punctuation_[0]))
      punctuation_ = {byte, punctuation_[0]};
    else if (byte != punctuation_[0] && getRarity(byte) > getRarity(punctuation_[1]))
      punctuation_[1] = byte;
  }

  static bool mayAddLetters(char byte) {
    return isAsciiLetter(byte) || (isMarker(byte) && byte != marker::integer);
  }

  // These return the byte printed next to `word`, outside its choice, or NUL at the line's ends.
  char getByteBefore(const PatternWord &word) const {
    size_t at = word.begin;
    if (word.option != 0 && isMarker(line_[at - 1]))
      at = line_.rfind(marker::choiceOpen, at);
    if (at == 0 || (line_[at - 1] == ' ' && line_.find_first_not_of(" \t") == at))
      return '\0';
    // A colour code may end in a letter.
    return word.option == 0 && isAsciiLetter(line_[at - 1]) ? '\x1b' : line_[at - 1];
  }
  char getByteAfter(const PatternWord &word) const {
    size_t at = word.end;
    if (word.option != 0 && at < line_.size() && isMarker(line_[at]))
      at = std::min(line_.find(marker::choiceClose, at), line_.size() - 1) + 1;
    return at < line_.size() ? line_[at] : '\0';
  }

  /// Returns false for whitespace and colour codes, which are optional at the ends of a line.
  bool printsAnything(std::string_view text) const {
    for (size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '\x1b')
        at += getEscapeSequenceSize(text.substr(at)) - 1;
      else if (static_cast<unsigned char>(text[at]) > ' ' || isMarker(text[at]))
        return true;
    }
    return false;
  }

  WordContext describeNeighbour(char neighbour, std::string_view beyond) const {
    if (neighbour == '\0' || !printsAnything(beyond))
      return word_context::boundary;
    if (neighbour == marker::integer)
      return word_context::number;
    const bool isLiteral = neighbour == ' ' || (neighbour > ' ' && !isAsciiLetter(neighbour));
    return isLiteral ? word_context::describeSide(neighbour) : 0;
  }

  KeyedLine makeKeyedLine(size_t index) const {
    const PatternWord &word = words_[index];
    return {.context = word_context::describeWord(
                describeNeighbour(getByteBefore(word), line_.substr(0, word.begin)),
                line_.substr(word.begin, word.end - word.begin),
                describeNeighbour(getByteAfter(word), line_.substr(word.end))),
            .probes = {getByteProbe(punctuation_[0]), noProbe},
            .punctuation = punctuation_[1]};
  }

  /// Adds the rarest whole word of `option` as the key. Returns false if there is none.
  bool addRarestKey(size_t begin, size_t end, uint32_t option) {
    // Each rank is a count in the high half and an index in the low half; the minimum is rarest.
    constexpr uint64_t absent = UINT64_MAX;
    uint64_t first = absent;
    uint64_t second = absent;
    uint64_t pair = absent;
    unsigned wholeWords = 0;
    uint64_t bits = 0;
    for (size_t index = begin; index < end; ++index) {
      const PatternWord &word = words_[index];
      if (!word.isWhole || word.option != option)
        continue;
      ++wholeWords;
      bits |= getWordBit(counted_[index].hash);
      const uint64_t rank = uint64_t{counted_[index].count} << 32 | index;
      second = std::min(second, std::max(first, rank));
      first = std::min(first, rank);
      pair = std::min(pair, word.followsWord ? rank : absent);
    }
    if (first == absent)
      return false;
    const auto getHash = [&](uint64_t rank) { return counted_[static_cast<uint32_t>(rank)].hash; };
    const auto key = static_cast<uint32_t>(first);
    KeyedLine keyed = makeKeyedLine(key);
    keyed.wordBits = bits | numberBits_;
    const auto putFirst = [&](Probe probe) { keyed.probes = {probe, keyed.probes[0]}; };
    // The pair includes the second word, unless there is a third.
    if (second != absent && (pair == absent || wholeWords > 2))
      putFirst(getWordProbe(getHash(second)));
    if (pair != absent)
      putFirst(getPairProbe(getHash(pair - 1), getHash(pair)));
    // Statements that differ only by a number share every word, so the number separates them.
    if (longestNumber_.end - longestNumber_.begin >= 2)
      putFirst(getWordProbe(longestNumber_.hash));
    keyed.isShort = words_.size() == 1 && line_.size() <= words_[key].end - words_[key].begin + 4;
    // A one-word message would otherwise match inside any sentence that has the word.
    if (words_.size() == 1 && getByteBefore(words_[key]) == '\0')
      keyed.context |= word_context::startsPhrase;
    addKey_(key, keyed);
    return true;
  }

  std::string_view line_;
  std::span<const CountedWord> counted_;
  llvm::function_ref<void(size_t, KeyedLine)> addKey_;
  llvm::SmallVector<PatternWord, 32> words_;
  std::array<char, 2> punctuation_ = {}; ///< Digits or punctuation of the line, or NUL.
  uint64_t numberBits_ = 0;
  Word longestNumber_;
};

} // namespace

void chooseKeys(std::string_view line, std::span<const CountedWord> words,
                llvm::function_ref<void(size_t, KeyedLine)> addKey) {
  KeyChooser(line, words, addKey).run();
}

} // namespace tracelsp
