#include "index/frontend/catalog/tablegen_reader.h"

#include "index/frontend/c/extract/pattern_text.h"
#include "index/frontend/c/scan/lexer.h"
#include "index/support/byte_block.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSwitch.h>

namespace tracelsp {
namespace {

/// Formats by record name, for `name.Summary` and `%sub{name}`.
using TableGenFormats = llvm::StringMap<std::string>;

std::optional<Level> getDiagnosticClassLevel(std::string_view className) {
  return llvm::StringSwitch<std::optional<Level>>(className)
      .EndsWith("Error", Level::Error)
      .EndsWith("Warning", Level::Warning)
      .Cases({"Extension", "ExtWarn"}, Level::Warning)
      .EndsWith("Note", Level::Info)
      .EndsWith("Remark", Level::Info)
      .Default(std::nullopt);
}

/// Replaces the name in each `%sub{name}` with that record's format, or removes it if it is
/// unknown.
std::string inlineSubstitutions(std::string_view format, const TableGenFormats &formats) {
  constexpr std::string_view opener = "%sub{";
  std::string result;
  for (size_t start = 0; (start = format.find(opener)) != std::string_view::npos;) {
    result += format.substr(0, start + opener.size());
    format.remove_prefix(start + opener.size());
    const std::string_view name = format.substr(0, format.find('}'));
    format.remove_prefix(name.size());
    if (const auto found = formats.find(name);
        found != formats.end() && result.size() <= maxCatalogTextBytes)
      result += found->second;
  }
  return result.append(format);
}

/// Returns the first template argument in `tokens` that is a string or another record's field.
std::string evaluateFormat(Tokens tokens, const TableGenFormats &formats) {
  std::string format;
  for (size_t index = 0; index < tokens.size() && format.size() <= maxCatalogTextBytes; ++index) {
    const Token &current = tokens[index];
    if (current.kind == token::string) {
      std::string literal;
      decodeLiteral(current.text, literal);
      while (getKindAt(tokens, index + 1) == token::string)
        decodeLiteral(tokens[++index].text, literal);
      format += inlineSubstitutions(literal, formats);
    } else if (current.kind == token::word && getKindAt(tokens, index + 1) == '.') {
      format += formats.lookup(current.text);
    } else if (current.kind == '>' || (current.kind == ',' && !format.empty())) {
      break;
    }
  }
  return format;
}

} // namespace

std::vector<CatalogEntry> readTableGenCatalog(const CatalogInput &input) {
  // Most TableGen files describe something else, and are too large to tokenize for nothing.
  if (!input.isDeclared && findSubstring(input.text, "Error<") == std::string_view::npos &&
      findSubstring(input.text, "Warning<") == std::string_view::npos)
    return {};
  // TableGen has the comments, identifiers and string literals of C.
  std::vector<Token> allTokens;
  tokenize(input.text, LexerMode::Code, allTokens);
  const Tokens tokens = allTokens;
  std::vector<CatalogEntry> entries;
  TableGenFormats formats;
  for (size_t index = 0; index + 5 < tokens.size(); ++index) {
    if (!tokens[index].is("def") || tokens[index + 1].kind != token::word ||
        tokens[index + 2].kind != ':' || tokens[index + 4].kind != '<')
      continue;
    size_t last = index + 5;
    while (last + 1 < tokens.size() && tokens[last].kind != ';' && tokens[last].kind != '{')
      ++last;
    const std::string_view name = tokens[index + 1].text;
    std::string format = evaluateFormat(sliceTokens(tokens, index + 5, last), formats);
    if (format.size() <= maxCatalogTextBytes)
      formats[name] = format;
    if (const auto level = getDiagnosticClassLevel(tokens[index + 3].text);
        level || input.isDeclared)
      entries.push_back(
          {.key = std::string(name),
           .format = std::move(format),
           .dialect = CatalogDialect::TableGen,
           .level = level,
           .source = {tokens[index].text.data(), std::to_address(tokens[last].text.end())}});
    index = last;
  }
  return entries;
}

} // namespace tracelsp
