#include "index/frontend/catalog/catalog_frontend.h"

#include "index/frontend/catalog/gettext_reader.h"
#include "index/frontend/catalog/keyed_text_reader.h"
#include "index/frontend/catalog/properties_reader.h"
#include "index/frontend/catalog/quoted_text.h"
#include "index/frontend/catalog/tablegen_reader.h"
#include "index/frontend/catalog_lookup.h"
#include "index/rules/rule.h"
#include "index/support/string_search.h"
#include "index/support/utf8.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <set>

namespace tracelsp {
namespace {

struct CatalogFileType {
  std::string_view extension;
  CatalogReader readEntries;
  /// Most files with this extension are not catalogs, so the name must contain a message word.
  bool needsMessageWord = false;
  /// Code names an entry by a string literal, not by a constant.
  bool hasStringKeys = false;
  DefinitionKind kind = DefinitionKind::CatalogText;
};

/// Index 0 is the default for a file that a rule names.
constexpr auto catalogFileTypes = std::to_array<CatalogFileType>({
    {.extension = "txt", .readEntries = readKeyedTextCatalog, .needsMessageWord = true},
    {.extension = "mes", .readEntries = readKeyedTextCatalog},
    {.extension = "msg", .readEntries = readKeyedTextCatalog},
    {.extension = "td", .readEntries = readTableGenCatalog},
    {.extension = "properties", .readEntries = readPropertiesCatalog, .hasStringKeys = true},
    {.extension = "po", .readEntries = readGettextCatalog, .kind = DefinitionKind::Translation},
});

const CatalogFileType *findCatalogFileType(std::string_view path) {
  const auto *found =
      std::ranges::find(catalogFileTypes, getExtension(path), &CatalogFileType::extension);
  return found == catalogFileTypes.end() ? nullptr : found;
}

bool hasMessageWord(llvm::StringRef fileName) {
  return std::ranges::any_of(
      std::array{"err", "msg", "message", "diag", "string", "reason", "catalog"},
      [&](const char *word) { return fileName.contains_insensitive(word); });
}

/// Returns true if `text` is not UTF-8 and declares no other `charset=` than Latin-1.
bool isLatin1Catalog(llvm::StringRef text) {
  if (isValidUtf8(text))
    return false;
  const llvm::StringRef charset = text.split("; charset=").second.take_while([](char byte) {
    return llvm::isAlnum(byte) || byte == '-';
  });
  return charset.empty() || charset.equals_insensitive("ISO-8859-1");
}

/// Returns `text` with LF or CRLF line ends, and with Latin-1 converted to UTF-8. Other encodings
/// are kept: iconv loads shared libraries, which a statically linked program must not do.
std::string normalizeCatalogText(std::string_view text) {
  std::string normalized;
  if (isLatin1Catalog(text)) {
    const std::vector<llvm::UTF16> codePoints(llvm::StringRef(text).bytes_begin(),
                                              llvm::StringRef(text).bytes_end());
    llvm::convertUTF16ToUTF8String(codePoints, normalized);
  } else {
    normalized = text;
  }
  for (size_t offset = normalized.find('\r'); offset != std::string::npos;
       offset = normalized.find('\r', offset + 1))
    if (normalized[offset + 1] != '\n')
      normalized[offset] = '\n';
  return normalized;
}

/// The position of an entry that is also a message. `ScannedFile::code` is an array of these.
struct CatalogEntryPosition {
  uint32_t definitionIndex = 0;
  uint32_t byteColumn = 0;
  Range range;
};

class CatalogFrontend final : public LanguageFrontend {
public:
  explicit CatalogFrontend(const RuleSet &rules) : rules_(rules) {}

  ScannedFile scanFile(const ScanInput &input) override {
    const CatalogRule *rule = rules_.findCatalogRule(getFileName(input.path));
    const CatalogFileType *knownType = findCatalogFileType(input.path);
    const CatalogFileType &type = knownType != nullptr ? *knownType : catalogFileTypes.front();
    const std::string text = normalizeCatalogText(input.text);

    DefinitionTableBuilder definitions;
    std::vector<CatalogEntryPosition> positions;
    PositionCursor cursor(text);
    uint32_t definitionCount = 0;
    bool hasStringKeys = type.hasStringKeys;
    for (CatalogEntry &entry : type.readEntries({input.path, text, rule != nullptr})) {
      if (entry.format.empty() || entry.format.size() > maxCatalogTextBytes)
        continue;
      if (rule != nullptr) {
        entry.dialect = rule->dialect == CatalogDialect::Guess ? entry.dialect : rule->dialect;
        entry.level = entry.level ? entry.level : rule->level;
        hasStringKeys = true;
      }
      const size_t offset = entry.source.data() - text.data();
      const Position start = cursor.moveTo(offset);
      if (entry.locale.empty() && type.kind == DefinitionKind::CatalogText)
        positions.push_back({definitionCount,
                             cursor.getByteColumn(),
                             {start, cursor.moveTo(offset + entry.source.size())}});
      definitions.addDefinition({.kind = type.kind,
                                 .name = entry.key,
                                 .text = entry.format,
                                 .condition = encodeLocaleAndContext(entry.locale, entry.context),
                                 .line = start.line,
                                 .isExported = true,
                                 .dialect = entry.dialect,
                                 .level = entry.level.value_or(Level::Text)});
      ++definitionCount;
    }
    if (definitionCount > 0 && type.kind == DefinitionKind::Translation)
      for (const std::string &scope : getTranslationScopeNames(input.path, text))
        definitions.addIncludeName(scope);
    else if (definitionCount > 0 && hasStringKeys)
      definitions.addIncludeName(stringKeyScopeName);
    return {definitions.buildBlob(),
            positions.empty() ? Blob() : Blob::pack({getBytes(positions)})};
  }

  void extractMessages(SymbolFile file, const Blob &code, const SymbolIndex &,
                       MessageSink &sink) override {
    const DefinitionTable table(*file.definitions);
    for (const CatalogEntryPosition &position : code.getArray<CatalogEntryPosition>(0)) {
      const DefinitionRecord &record = table.getRecords()[position.definitionIndex];
      for (const CatalogPattern &variant :
           expandCatalogFormat(table.getString(record.text), record.dialect))
        if (!variant.pattern.empty())
          sink.addMessage({.range = position.range,
                           .byteColumn = position.byteColumn,
                           .pattern = variant.pattern,
                           .placeholders = variant.encodePlaceholders({}),
                           .style = {.callee = table.getString(record.name)}});
    }
  }

private:
  /// A `.po` file applies to the tree that contains its directory, and to the files that its `#:`
  /// comments name.
  static std::set<std::string> getTranslationScopeNames(llvm::StringRef path,
                                                        std::string_view text) {
    path = path.rsplit("/LC_MESSAGES/").first;
    const std::string_view catalogDirectory = getDirectory(path);
    std::set<std::string> names = {getTranslationScopeName(
        getDirectory(catalogDirectory.substr(0, catalogDirectory.size() - 1)))};
    while (!text.empty())
      if (const std::string_view line = takeCatalogLine(text); line.starts_with("#: "))
        for (const llvm::StringRef reference : llvm::split(line.substr(3), ' '))
          names.insert(getTranslationScopeName(getFileName(reference.rsplit(':').first)));
    return names;
  }

  const RuleSet &rules_;
};

} // namespace

bool isCatalogPath(std::string_view path, const RuleSet &rules) {
  const CatalogFileType *type = findCatalogFileType(path);
  return (type != nullptr && (!type->needsMessageWord || hasMessageWord(getFileName(path)))) ||
         rules.findCatalogRule(getFileName(path)) != nullptr;
}

std::unique_ptr<LanguageFrontend> createCatalogFrontend(const RuleSet &rules) {
  return std::make_unique<CatalogFrontend>(rules);
}

} // namespace tracelsp
