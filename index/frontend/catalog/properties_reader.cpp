#include "index/frontend/catalog/properties_reader.h"

#include "index/frontend/c/extract/pattern_text.h"
#include "index/frontend/catalog/quoted_text.h"
#include "index/rules/level_inference.h"
#include "index/support/string_search.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <tuple>

namespace tracelsp {
namespace {

/// Returns `de` for `name_de.properties` and `pt_BR` for `name_pt_BR.properties`. English is the
/// original, so its locale is empty.
std::string getBundleLocale(std::string_view path) {
  const llvm::StringRef stem = llvm::StringRef(getFileName(path)).rsplit('.').first;
  auto [base, language] = stem.rsplit('_');
  if (language.size() == 2 && isUpperCaseName(language))
    std::tie(base, language) = base.rsplit('_');
  if (language.size() != 2 || !std::ranges::all_of(language, llvm::isLower) || language == "en")
    return {};
  return stem.drop_front(base.size() + 1).str();
}

/// Decodes `\uXXXX`, `\t`, `\n`, `\r` and `\f`; any other escaped character is itself.
std::string decodePropertyText(llvm::StringRef text) {
  std::string decoded;
  while (!text.empty()) {
    const llvm::StringRef plain = text.take_front(text.find('\\'));
    decoded += plain;
    text = text.drop_front(plain.size());
    llvm::SmallVector<llvm::UTF16, 16> units;
    for (llvm::UTF16 unit = 0; text.starts_with("\\u") && !text.substr(2, 4).getAsInteger(16, unit);
         text = text.substr(6))
      units.push_back(unit);
    if (!units.empty()) {
      std::string characters;
      llvm::convertUTF16ToUTF8String(units, characters);
      decoded += characters;
      continue;
    }
    if (text.consume_front("\\") && !text.empty() && llvm::StringRef("tnrf").contains(text.front()))
      decodeLiteral(std::string{'"', '\\', text.front(), '"'}, decoded);
    else
      decoded += text.substr(0, 1);
    text = text.substr(1);
  }
  return decoded;
}

bool endsWithContinuation(llvm::StringRef line) {
  return (line.size() - line.rtrim('\\').size()) % 2 == 1;
}

size_t findPropertyKeyEnd(std::string_view line) {
  size_t end = 0;
  while (end < line.size() && line[end] != '=' && line[end] != ':' && !isSpaceByte(line[end]))
    end += line[end] == '\\' ? 2 : 1;
  return end;
}

/// Only a text with arguments passes through `MessageFormat`, which removes apostrophes.
CatalogDialect getPropertyDialect(std::string_view format) {
  for (size_t brace = format.find('{'); brace != std::string_view::npos;
       brace = format.find('{', brace + 1))
    if (isDigitByte(getByteAt(format, brace + 1)))
      return CatalogDialect::MessageFormat;
  return CatalogDialect::Guess;
}

/// Returns true for a short text with a value, such as `Home: {0}`.
bool isLabelledValue(llvm::StringRef format) {
  return format.contains("{0") && format.contains(' ') && llvm::any_of(format, llvm::isAlpha);
}

} // namespace

std::vector<CatalogEntry> readPropertiesCatalog(const CatalogInput &input) {
  const std::string locale = getBundleLocale(input.path);
  std::vector<CatalogEntry> entries;
  for (std::string_view text = input.text; !text.empty();) {
    llvm::StringRef line = llvm::StringRef(takeCatalogLine(text)).ltrim();
    if (line.empty() || line.starts_with('#') || line.starts_with('!'))
      continue;
    const char *start = line.data();
    std::string logicalLine;
    for (; endsWithContinuation(line) && !text.empty();
         line = llvm::StringRef(takeCatalogLine(text)).ltrim())
      logicalLine += line.drop_back();
    logicalLine += line;

    const llvm::StringRef key =
        llvm::StringRef(logicalLine).take_front(findPropertyKeyEnd(logicalLine));
    llvm::StringRef value = llvm::StringRef(logicalLine).drop_front(key.size()).ltrim();
    if (value.starts_with('=') || value.starts_with(':'))
      value = value.drop_front().ltrim();
    std::string format = decodePropertyText(value);
    const CatalogDialect dialect = getPropertyDialect(format);
    // The same syntax is used for settings. Some languages do not separate words.
    if (!input.isDeclared && locale.empty() &&
        (format.size() > maxCatalogTextBytes ||
         (!isLabelledValue(format) &&
          !isNaturalLanguage(expandCatalogFormat(format, dialect).front().pattern))))
      continue;
    entries.push_back({.key = decodePropertyText(key),
                       .format = std::move(format),
                       .dialect = dialect,
                       .locale = locale,
                       .source = {start, line.end()}});
  }
  return entries;
}

} // namespace tracelsp
