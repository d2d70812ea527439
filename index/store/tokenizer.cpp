#include "index/store/tokenizer.h"

#include "index/support/utf8.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>
#include <array>

namespace tracelsp {
namespace {

enum class CharacterClass : uint8_t { Other, Letter, Ideograph };

struct Character {
  char32_t folded = 0;
  size_t size = 1;
  CharacterClass type = CharacterClass::Other;
};

/// Classifies by Unicode block, which is precise enough: a symbol that counts as a letter does so
/// in the pattern and in the log line alike.
CharacterClass classifyCodePoint(char32_t code) {
  using enum CharacterClass;
  struct Block {
    char32_t first;
    CharacterClass type;
  };
  static constexpr auto blocks = std::to_array<Block>({
      {0x0000, Other},     {0x00C0, Letter},     {0x00D7, Other},     {0x00D8, Letter},
      {0x00F7, Other},     {0x00F8, Letter},     {0x0E00, Ideograph}, {0x10A0, Letter},
      {0x1780, Ideograph}, {0x1800, Letter},     {0x2000, Other},     {0x2C00, Letter},
      {0x2E00, Other},     {0x3040, Ideograph},  {0xA4D0, Letter},    {0xE000, Other},
      {0xF900, Ideograph}, {0xFB00, Letter},     {0xFE00, Other},     {0xFE70, Letter},
      {0xFEFF, Other},     {0xFF66, Ideograph},  {0xFFE0, Other},     {0x10000, Letter},
      {0x1F000, Other},    {0x20000, Ideograph}, {0x40000, Other},
  });
  return std::prev(std::ranges::upper_bound(blocks, code, {}, &Block::first))->type;
}

/// `text` must not be empty. An invalid byte is a character of class `Other`.
Character readCharacter(std::string_view text) {
  if (isAscii(text.front()))
    return isAsciiLetter(text.front())
               ? Character{static_cast<char32_t>(text.front() | 0x20), 1, CharacterClass::Letter}
               : Character();
  const size_t size = getCharacterSize(text);
  if (size == 0)
    return {};
  // The sequence is valid, and LLVM's decoder would validate it again.
  char32_t code = text.front() & (0x7F >> size);
  for (const char byte : text.substr(1, size - 1))
    code = code << 6 | (byte & 0x3F);
  // Folding tests its ranges one by one, and the CJK and Hangul blocks have no case.
  const bool isCaseless = (code >= 0x2E80 && code < 0xA640) || (code >= 0xAC00 && code < 0xD800);
  return {isCaseless
              ? code
              : static_cast<char32_t>(llvm::sys::unicode::foldCharSimple(static_cast<int>(code))),
          size, classifyCodePoint(code)};
}

} // namespace

// ECMA-48: a control sequence, an operating-system command, or a plain escape.
size_t getEscapeSequenceSize(std::string_view text) {
  size_t at = 1;
  const auto isNext = [&](char low, char high) {
    return at < text.size() && text[at] >= low && text[at] <= high;
  };
  if (isNext(']', ']')) {
    const size_t end = text.find_first_of("\a\x1b", at);
    return end == std::string_view::npos ? at + 1 : end + (text[end] == '\a');
  }
  const bool hasParameters = isNext('[', '[');
  at += hasParameters;
  while (isNext(' ', hasParameters ? '?' : '/'))
    ++at;
  return at + isNext('0', '~');
}

std::string foldCase(std::string_view text) {
  std::string folded;
  folded.reserve(text.size());
  while (!text.empty()) {
    const Character character = readCharacter(text);
    if (character.type == CharacterClass::Letter) {
      std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes = {};
      char *end = bytes.data();
      llvm::ConvertCodePointToUTF8(character.folded, end);
      folded.append(bytes.data(), end);
    } else {
      folded += text.substr(0, character.size);
    }
    text.remove_prefix(character.size);
  }
  return folded;
}

bool startsIdeograph(std::string_view text) {
  return !isAscii(text.front()) && readCharacter(text).type == CharacterClass::Ideograph;
}

bool detail::startsNonAsciiWord(std::string_view text) {
  return readCharacter(text).type != CharacterClass::Other;
}

Word detail::readNonAsciiWord(std::string_view text, size_t begin) {
  uint64_t state = 0;
  size_t end = begin;
  while (end < text.size()) {
    const Character character = readCharacter(text.substr(end));
    const bool isIdeograph = character.type == CharacterClass::Ideograph;
    if (character.type == CharacterClass::Other || (isIdeograph && end > begin))
      break;
    state = character.folded < 0x80 ? state * 37 + (character.folded & 31)
                                    : state * 0x110003 + (uint64_t{character.folded} << 40);
    end += character.size;
    if (isIdeograph)
      break;
  }
  return {mixWordHash(state), static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

} // namespace tracelsp
