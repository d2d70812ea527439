#include "index/frontend/catalog/gettext_reader.h"

#include "index/frontend/catalog/quoted_text.h"
#include "index/support/string_search.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/StringExtras.h>

#include <utility>

namespace tracelsp {
namespace {

/// Returns the value that follows `name` in the header entry.
llvm::StringRef getHeaderValue(llvm::StringRef header, llvm::StringRef name) {
  for (llvm::StringRef line : llvm::split(header, '\n'))
    if (line.consume_front(name))
      return line.trim();
  return {};
}

/// Returns `de` for `po/de.po` and for `de/LC_MESSAGES/domain.po`.
std::string inferLocaleFromPath(llvm::StringRef path) {
  const auto [localeDirectory, domainFile] = path.rsplit("/LC_MESSAGES/");
  return std::string(getFileName(domainFile.empty() ? path.rsplit('.').first : localeDirectory));
}

/// Replaces each `<PRIu64>` with the conversion that the C front end substitutes for that macro.
void expandIntegerMacros(std::string &text) {
  std::string expanded;
  llvm::StringRef rest = text;
  for (size_t start = 0; (start = rest.find("<PRI")) != llvm::StringRef::npos;) {
    expanded += rest.take_front(start);
    const auto [name, afterName] = rest.drop_front(start + 4).split('>');
    const llvm::StringRef width = name.substr(1);
    expanded += width == "8" || width == "16" || width == "32" ? "" : "ll";
    expanded += name.take_front();
    rest = afterName;
  }
  if (rest.size() < text.size())
    text = expanded.append(rest);
}

class GettextParser {
public:
  explicit GettextParser(const CatalogInput &input)
      : remaining_(input.text), locale_(inferLocaleFromPath(input.path)) {}

  std::vector<CatalogEntry> parseEntries() {
    while (!remaining_.empty()) {
      remaining_.remove_prefix(skipSpace(remaining_, 0));
      if (remaining_.starts_with("msg"))
        parseField();
      else if (const std::string_view line = takeCatalogLine(remaining_); line.starts_with("#~"))
        isNextFuzzy_ = false;
      else
        isNextFuzzy_ |= line.starts_with("#,") && line.contains("fuzzy");
    }
    return std::move(entries_);
  }

private:
  /// Parses a keyword such as `msgid` or `msgstr[1]`, and its value.
  void parseField() {
    const char *start = remaining_.data();
    const std::string_view keyword = llvm::StringRef(remaining_).take_until([](char byte) {
      return isSpaceByte(byte) || byte == '"';
    });
    remaining_.remove_prefix(keyword.size());
    std::string value;
    takeQuotedText(remaining_, value);
    expandIntegerMacros(value);

    if (keyword == "msgctxt") {
      nextContext_ = std::move(value);
    } else if (keyword == "msgid") {
      singular_ = std::move(value);
      context_ = std::exchange(nextContext_, {});
      isFuzzy_ = std::exchange(isNextFuzzy_, false);
    } else if (keyword == "msgid_plural") {
      plural_ = std::move(value);
    } else if (singular_.empty()) {
      parseHeader(value);
    } else if (!isFuzzy_ && !value.empty() &&
               singular_.size() + plural_.size() + context_.size() <= 2 * maxCatalogTextBytes) {
      entries_.push_back(
          {.key = keyword == "msgstr" || keyword == "msgstr[0]" ? singular_ : plural_,
           .format = std::move(value),
           .locale = locale_,
           .context = context_,
           .source = {start, remaining_.data()}});
    }
  }

  void parseHeader(llvm::StringRef header) {
    constexpr size_t maxLocaleBytes = 32;
    if (const llvm::StringRef language = getHeaderValue(header, "Language: "); !language.empty())
      locale_ = language.take_front(maxLocaleBytes);
  }

  std::string_view remaining_;
  std::string locale_;
  std::vector<CatalogEntry> entries_;
  std::string nextContext_;
  std::string context_;
  std::string singular_;
  std::string plural_;
  bool isNextFuzzy_ = false;
  bool isFuzzy_ = false;
};

} // namespace

std::vector<CatalogEntry> readGettextCatalog(const CatalogInput &input) {
  return GettextParser(input).parseEntries();
}

} // namespace tracelsp
