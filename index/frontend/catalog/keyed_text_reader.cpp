#include "index/frontend/catalog/keyed_text_reader.h"

#include "index/frontend/catalog/quoted_text.h"
#include "index/frontend/key_syntax.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp {
namespace {

constexpr size_t maxLanguageTagBytes = 10;

llvm::StringRef takeKeyName(llvm::StringRef &line) {
  const llvm::StringRef name =
      line.take_while([](char byte) { return isWordByte(byte) || byte == '.' || byte == '-'; });
  line = line.drop_front(name.size());
  return name;
}

/// Removes the separator after a key, and a number between two separators.
llvm::StringRef skipKeySeparator(llvm::StringRef rest) {
  constexpr const char *separators = " \t:=,";
  rest = rest.ltrim(separators);
  const llvm::StringRef afterNumber = rest.drop_while(llvm::isDigit);
  const llvm::StringRef next = afterNumber.ltrim(separators);
  const bool isNumberField = afterNumber.starts_with(':') || afterNumber.starts_with('\t') ||
                             afterNumber.starts_with(',') || next.starts_with('"');
  return isNumberField ? next : rest;
}

class KeyedTextParser {
public:
  explicit KeyedTextParser(const CatalogInput &input)
      : remaining_(input.text), isDeclared_(input.isDeclared) {}

  std::vector<CatalogEntry> parseEntries() {
    while (!remaining_.empty()) {
      const llvm::StringRef line = llvm::StringRef(takeCatalogLine(remaining_)).rtrim();
      const llvm::StringRef content = line.ltrim();
      if (!content.empty() && !content.starts_with('#') && !content.starts_with("//"))
        ++(parseMarkedLine(line) || parseLanguageLine(line) || parseKeyLine(content)
               ? parsedLineCount_
               : otherLineCount_);
    }
    // The other lines of a file with `%` marks are descriptions, even if they start with a key.
    if (!markedEntries_.empty())
      return std::move(markedEntries_);
    if (!isDeclared_ && parsedLineCount_ < 2 * otherLineCount_)
      entries_.clear();
    return std::move(entries_);
  }

private:
  bool isKey(llvm::StringRef name) const {
    return isDeclared_ ? !name.empty() : isConstantName(name);
  }

  /// `% KEY format`
  bool parseMarkedLine(llvm::StringRef line) {
    llvm::StringRef rest = line;
    if (!rest.consume_front("%"))
      return false;
    rest = rest.ltrim();
    const llvm::StringRef key = takeKeyName(rest);
    if (!isKey(key) || !isSpaceByte(getByteAt(rest, 0)))
      return false;
    markedEntries_.push_back({.key = key.str(), .format = rest.ltrim().str(), .source = line});
    return true;
  }

  /// An indented `language "format"` or `"format"` below a key.
  bool parseLanguageLine(llvm::StringRef line) {
    llvm::StringRef rest = line.ltrim();
    const bool isIndented = rest.size() < line.size();
    const llvm::StringRef language = takeKeyName(rest);
    if (currentKey_.empty() || !isIndented || language.size() > maxLanguageTagBytes ||
        isConstantName(language) || !rest.ltrim().starts_with('"'))
      return false;
    const bool isOriginal = language == "en" || language == "eng" || language == "english";
    addQuotedEntry(line.ltrim().data(), rest.data()).locale = isOriginal ? "" : language.str();
    return true;
  }

  /// `KEY`, optionally followed by a format.
  bool parseKeyLine(llvm::StringRef line) {
    llvm::StringRef rest = line;
    const llvm::StringRef key = takeKeyName(rest);
    if (!isKey(key))
      return false;
    currentKey_ = key;
    rest = skipKeySeparator(rest);
    if (rest.starts_with('"'))
      addQuotedEntry(line.data(), rest.data());
    else if (std::ranges::any_of(rest, llvm::isLower)) // Otherwise only codes follow the key.
      entries_.push_back({.key = key.str(), .format = rest.str(), .source = line});
    return true;
  }

  /// Adds an entry whose literals start at `literals` and may continue on the following lines.
  CatalogEntry &addQuotedEntry(const char *start, const char *literals) {
    CatalogEntry &entry = entries_.emplace_back(currentKey_.str());
    remaining_ = {literals, std::to_address(remaining_.end())};
    takeQuotedText(remaining_, entry.format);
    entry.source = {start, remaining_.data()};
    takeCatalogLine(remaining_);
    return entry;
  }

  std::string_view remaining_;
  bool isDeclared_;
  llvm::StringRef currentKey_;
  std::vector<CatalogEntry> entries_;
  std::vector<CatalogEntry> markedEntries_;
  size_t parsedLineCount_ = 0;
  size_t otherLineCount_ = 0;
};

} // namespace

std::vector<CatalogEntry> readKeyedTextCatalog(const CatalogInput &input) {
  return KeyedTextParser(input).parseEntries();
}

} // namespace tracelsp
