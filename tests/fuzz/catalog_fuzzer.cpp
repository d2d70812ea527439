// Indexes arbitrary bytes as each kind of catalog, and checks the patterns that result.
#include "index/indexer/incremental_update.h"
#include "index/rules/catalog_format.h"
#include "index/rules/config.h"

#include <algorithm>
#include <cstdlib>

using namespace tracelsp;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const Config config = parseConfig(R"({"catalogs": [{"files": "*.nls"}]})");
  const std::string_view text(reinterpret_cast<const char *>(data), size);
  for (size_t dialect = 0; dialect < catalogDialectNames.size(); ++dialect) {
    const auto variants =
        expandCatalogFormat(text.substr(0, 4096), static_cast<CatalogDialect>(dialect));
    if (variants.empty() || variants.size() > maxCatalogPatternCount)
      std::abort();
    for (const CatalogPattern &variant : variants)
      if (std::ranges::count_if(variant.pattern, startsPlaceholder) !=
          std::ssize(variant.placeholders))
        std::abort();
  }

  const SourceReader readSource = [&](const std::string &path, std::string &) {
    constexpr std::string_view uses = R"(void f() {
      Diag(at, diag::err_key) << a << b; my_error(ER_KEY, a); show("a.key", b);
      printf(ngettext("one %s", "many %s", n), a); })";
    return std::optional(SourceFile{.text = path == "a.cpp" ? uses : text});
  };
  const auto snapshot = updateSnapshot(
      {}, {.changed = {"a.cpp", "a.mes", "a.nls", "a.properties", "diag.td", "po/de.po"}},
      *config.rules, readSource, {.threads = 1});
  const size_t lineCount = 3 + std::ranges::count(text, '\n') + std::ranges::count(text, '\r');
  for (const IndexedFile *file : snapshot->getFiles()) {
    for (size_t index = 0; index < file->getMessagesWithTranslations().size(); ++index) {
      const Message message(*file, index);
      const Range range = message.getRange();
      if (range.start.line == 0 || range.end < range.start || range.end.line > lineCount ||
          std::ranges::count_if(message.getPattern(), startsPlaceholder) !=
              std::ranges::count_if(message.getParts(), &Part::isPlaceholder))
        std::abort();
    }
  }
  return 0;
}
