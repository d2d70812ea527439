#include "index/frontend/c/scan/table_entries.h"

#include "index/frontend/c/scan/lexical.h"
#include "index/frontend/key_syntax.h"
#include "index/rules/level_inference.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp {
namespace {

constexpr uint32_t maxLookBehindBytes = 256;
constexpr uint32_t maxEntryTextBytes = 1024;

/// Reads tokens from right to left. Each `take` function consumes nothing if it fails.
class BackwardReader {
public:
  BackwardReader(std::string_view text, uint32_t end)
      : text_(text.substr(end - std::min(end, maxLookBehindBytes),
                          std::min(end, maxLookBehindBytes))) {
    skipSpaces();
  }

  char peekByte() const { return text_.empty() ? '\0' : text_.back(); }

  bool takeByte(char byte) {
    if (peekByte() != byte)
      return false;
    text_.remove_suffix(1);
    skipSpaces();
    return true;
  }

  std::string_view takeWord() {
    const std::string_view word = text_.substr(findWordStart(text_, text_.size()));
    text_.remove_suffix(word.size());
    skipSpaces();
    return word;
  }

  /// Consumes a name with its qualifiers. Returns its last component if it is qualified or
  /// constant.
  std::string_view takeKey() {
    const std::string_view name = takeWord();
    bool isQualified = false;
    for (; text_.ends_with("::"); isQualified = true) {
      text_.remove_suffix(2);
      takeWord();
    }
    return isQualified || isConstantName(name) ? name : std::string_view();
  }

  /// Consumes through the unmatched `opener` and returns the text after it. Returns nothing if a
  /// literal or the end of a statement comes first.
  std::optional<std::string_view> takeBracketContents(char opener, char closer) {
    unsigned depth = 0;
    for (size_t offset = text_.size(); offset-- > 0;) {
      const char byte = text_[offset];
      if (byte == '"' || byte == ';' || byte == '{' || byte == '}')
        break;
      depth += byte == closer ? 1 : 0;
      if (byte == opener && depth-- == 0) {
        const std::string_view contents = text_.substr(offset + 1);
        text_ = text_.substr(0, offset);
        skipSpaces();
        return contents;
      }
    }
    return std::nullopt;
  }

private:
  void skipSpaces() {
    while (!text_.empty() && (isSpaceByte(text_.back()) || text_.back() == '\\'))
      text_.remove_suffix(1);
  }

  std::string_view text_;
};

uint32_t skipSpaceAndSplices(std::string_view text, uint32_t offset) {
  while (offset < text.size() && (isSpaceByte(text[offset]) || text[offset] == '\\'))
    ++offset;
  return offset;
}

/// Returns true for several words, for a word with a value such as `"Stopped %s."`, and for one
/// word that describes an error code. Other single words are the names of enumerators.
bool isMessageText(std::string_view key, std::string_view literals) {
  constexpr size_t minSingleWordBytes = 6;
  const llvm::StringRef text = llvm::StringRef(literals).trim('"');
  const size_t letterCount = std::ranges::count_if(text, llvm::isLower);
  if (letterCount == text.size())
    return text.size() >= minSingleWordBytes && key.starts_with("ERR") && !parseLevelWord(text);
  return isNaturalLanguage(literals) || (text.contains(" %") && 2 * letterCount >= text.size());
}

/// Consumes `KEY`, or a call whose last argument is the key, such as `PACK(GROUP, KEY)`. The text
/// of `PACK(GROUP, 0)` names a group of messages, so it has no key.
std::string_view takeKeyExpression(BackwardReader &reader) {
  if (!reader.takeByte(')'))
    return reader.takeKey();
  const std::string_view key = reader.takeKey();
  const bool isCall = reader.takeBracketContents('(', ')').has_value();
  reader.takeWord();
  return isCall ? key : std::string_view();
}

/// `reader` is before the comma that precedes the text.
std::optional<TableEntry> matchListItem(BackwardReader reader) {
  const std::optional<std::string_view> arguments = reader.takeBracketContents('(', ')');
  if (!arguments)
    return std::nullopt;
  const std::string_view macro = reader.takeWord();
  // The key is the first argument that is not a number.
  for (uint32_t start = skipSpaceAndSplices(*arguments, 0); !macro.empty();) {
    const uint32_t end = skipWord(*arguments, start);
    const uint32_t next = skipSpaceAndSplices(*arguments, end);
    if (end == start || (next < arguments->size() && (*arguments)[next] != ','))
      break;
    if (!isDigitByte((*arguments)[start]))
      return TableEntry{.key = arguments->substr(start, end - start), .listMacro = macro};
    start = skipSpaceAndSplices(*arguments, next + 1);
  }
  return std::nullopt;
}

/// Consumes `case KEY:` and returns the key, or an empty string.
std::string_view takeCaseLabel(BackwardReader &reader) {
  const std::string_view key = reader.takeByte(':') ? reader.takeKey() : std::string_view();
  return !key.empty() && reader.takeWord() == "case" ? key : std::string_view();
}

/// `reader` is before the text.
std::optional<TableEntry> matchKey(BackwardReader reader, bool allowsListMacro) {
  if (reader.takeByte(',')) {
    BackwardReader row = reader;
    if (const std::string_view key = takeKeyExpression(row); row.takeByte('{'))
      return TableEntry{.key = key};
    return allowsListMacro ? matchListItem(reader) : std::nullopt;
  }
  const bool isAssigned = reader.takeByte('=');
  if (isAssigned && reader.takeByte(']')) {
    const std::string_view key = takeKeyExpression(reader);
    // In `array[KEY] = "text"`, a name precedes the bracket.
    const bool isDesignator = reader.takeByte('[') && !isWordByte(reader.peekByte());
    return isDesignator ? std::optional(TableEntry{.key = key, .isDesignated = true})
                        : std::nullopt;
  }
  if (const std::string_view word = reader.takeWord(); !isAssigned && word != "return")
    return std::nullopt;
  reader.takeByte('{');
  TableEntry entry = {.key = takeCaseLabel(reader)};
  for (std::string_view alias; !(alias = takeCaseLabel(reader)).empty();)
    entry.aliases.push_back(alias);
  return entry;
}

} // namespace

std::optional<TableEntry> findTableEntry(std::string_view text, uint32_t quote,
                                         bool allowsListMacro) {
  BackwardReader reader(text, quote);
  // The text may be the only argument of a translation marker, as in `N_("text")`.
  const bool isWrapped = reader.takeByte('(');
  if (isWrapped && !reader.takeWord().contains('_'))
    return std::nullopt;
  std::optional<TableEntry> entry = matchKey(reader, allowsListMacro);
  if (!entry || entry->key.empty())
    return std::nullopt;

  uint32_t end = quote;
  uint32_t next = quote;
  for (; getByteAt(text, next) == '"'; next = skipSpaceAndSplices(text, end))
    end = skipString(text, next).offset;
  entry->literals = text.substr(quote, end - quote);
  if (!std::string_view(isWrapped ? ")" : ",;)}").contains(getByteAt(text, next)) ||
      entry->literals.size() > maxEntryTextBytes || !isMessageText(entry->key, entry->literals))
    return std::nullopt;
  return entry;
}

std::string_view findArrayName(std::string_view text, uint32_t brace) {
  BackwardReader reader(text, brace);
  return reader.takeByte('=') && reader.takeByte(']') && reader.takeBracketContents('[', ']')
             ? reader.takeWord()
             : std::string_view();
}

} // namespace tracelsp
