#include "index/query/query_matcher.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp {
namespace {

constexpr size_t npos = std::string_view::npos;

/// Returns true if a digit, or a letter that forms words with its neighbours, starts at `offset`.
bool isInnerWordCharacter(std::string_view text, size_t offset) {
  if (isAscii(text[offset]))
    return llvm::isAlnum(text[offset]);
  return startsWord(text, offset) && !startsIdeograph(text.substr(offset));
}

bool splitsWord(std::string_view text, size_t offset) {
  if (offset == 0 || offset >= text.size() || !isInnerWordCharacter(text, offset))
    return false;
  size_t previous = offset - 1;
  while (previous > 0 && offset - previous < 4 && (text[previous] & 0xC0) == 0x80)
    --previous;
  return isInnerWordCharacter(text, previous);
}

/// Pads `text` to a multiple of the block size, so that the compiler vectorizes the loop.
void makeLowerCase(llvm::SmallVectorImpl<char> &text) {
  constexpr size_t blockSize = 16;
  text.resize(llvm::alignTo(text.size(), blockSize));
  for (char *block = text.begin(), *const end = text.end(); block != end; block += blockSize)
    for (size_t offset = 0; offset < blockSize; ++offset)
      block[offset] += static_cast<unsigned char>(block[offset] - 'A') < 26 ? 'a' - 'A' : 0;
}

/// Ordered from worst to best.
enum class PhraseMatch : uint8_t { None, Substring, WholeWord, WholeText };

bool isBlankOrSentenceEnd(llvm::StringRef text) {
  return std::ranges::all_of(text, [](char byte) {
    return llvm::isSpace(byte) || byte == '.' || byte == ':' || byte == '!' || byte == '?';
  });
}

/// Searches `text` for `words` in order, separated only by whitespace.
PhraseMatch findPhrase(std::string_view text, std::span<const std::string> words) {
  PhraseMatch best = PhraseMatch::None;
  for (size_t start = text.find(words.front()); start != npos;
       start = text.find(words.front(), start + 1)) {
    llvm::StringRef rest = text.substr(start + words.front().size());
    const auto consumeWord = [&](const std::string &word) {
      const size_t previousSize = rest.size();
      rest = rest.drop_while(llvm::isSpace);
      return rest.size() != previousSize && rest.consume_front(word);
    };
    if (!std::ranges::all_of(words.subspan(1), consumeWord))
      continue;
    if (isBlankOrSentenceEnd(rest) && std::ranges::all_of(text.substr(0, start), llvm::isSpace))
      return PhraseMatch::WholeText;
    if (!splitsWord(text, start) && !splitsWord(text, text.size() - rest.size()))
      return PhraseMatch::WholeWord;
    best = PhraseMatch::Substring;
  }
  return best;
}

class WordMatcher final : public QueryMatcher {
public:
  explicit WordMatcher(std::span<const std::string_view> words)
      : words_(words.begin(), words.end()) {
    for (const std::string_view word : words)
      isAscii_ = isAscii_ && std::ranges::all_of(word, isAscii);
    isCaseInsensitive_ = std::ranges::none_of(words, hasUpperCaseLetter);
    if (isCaseInsensitive_)
      std::ranges::transform(words, words_.begin(), foldCase);
  }

  SearchCandidates findCandidates(const Segment &segment) const override {
    return findCandidatesWithWords(segment, words_);
  }

  std::optional<MatchQuality> matchPattern(std::string_view pattern) const override {
    if (words_.empty())
      return MatchQuality::WholePhrase;
    llvm::SmallString<256> normalized;
    if (size_t offset = pattern.find('\x1b'); offset != npos || isCaseInsensitive_) {
      normalized = pattern;
      for (; offset != npos; offset = pattern.find('\x1b', offset + 1))
        std::fill_n(&normalized[offset], getEscapeSequenceSize(pattern.substr(offset)), ' ');
      if (isCaseInsensitive_ && isAscii_)
        makeLowerCase(normalized);
      else if (isCaseInsensitive_)
        normalized = foldCase(normalized.str());
      pattern = {normalized.data(), pattern.size()};
    }
    const PhraseMatch phrase = findPhrase(pattern, words_);
    if (phrase == PhraseMatch::WholeText)
      return MatchQuality::WholeMessage;
    if (phrase != PhraseMatch::None)
      return phrase == PhraseMatch::WholeWord ? MatchQuality::WholePhrase : MatchQuality::Phrase;
    if (words_.size() == 1)
      return std::nullopt;
    PhraseMatch worst = PhraseMatch::WholeWord;
    for (const std::string &word : words_)
      if ((worst = std::min(worst, findPhrase(pattern, {&word, 1}))) == PhraseMatch::None)
        return std::nullopt;
    return worst == PhraseMatch::WholeWord ? MatchQuality::WholeWords : MatchQuality::Words;
  }

private:
  std::vector<std::string> words_;
  bool isCaseInsensitive_ = false;
  bool isAscii_ = true;
};

} // namespace

bool hasUpperCaseLetter(std::string_view text) {
  // Case folding also changes two common lower-case letters: the final sigma and the micro sign.
  std::string rest(text);
  for (const std::string_view letter : {"\u03C2", "\u00B5"})
    for (size_t offset = rest.find(letter); offset != npos; offset = rest.find(letter, offset))
      rest.replace(offset, letter.size(), letter.size(), ' ');
  return foldCase(rest) != rest;
}

std::unique_ptr<QueryMatcher> makeWordMatcher(std::span<const std::string_view> words) {
  return std::make_unique<WordMatcher>(words);
}

} // namespace tracelsp
