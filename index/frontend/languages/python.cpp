#include "index/frontend/generic/language_syntax.h"
#include "index/frontend/languages/languages.h"
#include "index/support/string_search.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <array>

namespace tracelsp::generic {
namespace {

constexpr std::array pythonQuotes = {QuoteSyntax{.delimiter = R"(""")", .isMultiline = true},
                                     QuoteSyntax{.delimiter = "'''", .isMultiline = true},
                                     QuoteSyntax{.delimiter = "\""}, QuoteSyntax{.delimiter = "'"}};
constexpr auto pythonKeywords = std::to_array<std::string_view>(
    {"and", "assert", "await",  "del", "elif", "else",  "except", "for",   "from", "if",
     "in",  "is",     "lambda", "not", "or",   "raise", "return", "while", "with", "yield"});
constexpr std::array pythonDialects = {Dialect::Printf, Dialect::Braces};
constexpr auto pythonTerminators = std::to_array<std::string_view>({"exit", "_exit", "abort"});

void addPythonImports(const TokenList &tokens, uint32_t keyword, std::vector<Import> &imports) {
  uint32_t begin = keyword + 1;
  while (tokens.getText(begin).starts_with('.')) // The dots of a relative import.
    ++begin;
  while (tokens.getKind(begin) == token::word) {
    uint32_t end = begin + 1;
    while (tokens.getKind(end) == '.' && tokens.getKind(end + 1) == token::word)
      end += 2;
    imports.push_back({tokens.getText({begin, end})});
    if (tokens.getKind(end) != ',')
      break;
    begin = end + 1;
  }
}

void findPythonDeclarations(const TokenList &tokens, Declarations &declarations) {
  std::vector<Scope> &scopes = declarations.scopes;
  llvm::SmallVector<size_t, 8> open;
  for (uint32_t index = 0; index < tokens.size(); index = tokens.getNext(index)) {
    if (!tokens[index].startsLine)
      continue;
    while (!open.empty() && tokens[scopes[open.back()].range.begin].indent >= tokens[index].indent)
      scopes[open.pop_back_val()].range.end = index;
    const uint32_t keyword = tokens.isWord(index, "async") ? index + 1 : index;
    const bool isFunction = tokens.isWord(keyword, "def");
    if (tokens.isWord(index, "import") || tokens.isWord(index, "from"))
      addPythonImports(tokens, index, declarations.imports);
    if ((!isFunction && !tokens.isWord(index, "class")) ||
        tokens.getKind(keyword + 1) != token::word)
      continue;
    const uint32_t parameters =
        tokens.getKind(keyword + 2) == '[' ? tokens.getNext(keyword + 2) : keyword + 2;
    open.push_back(scopes.size());
    scopes.push_back({isFunction ? ScopeKind::Function : ScopeKind::Type,
                      {index, tokens.size()},
                      keyword + 1,
                      isFunction && tokens.getKind(parameters) == '(' ? parameters : noToken});
  }
}

std::string getPackageDefinitionName(std::string_view directory) {
  return std::string("<package> ").append(directory);
}

std::optional<ModuleDefinition> readPackageMarker(std::string_view path, std::string_view) {
  if (getFileName(path) != "__init__.py")
    return std::nullopt;
  return ModuleDefinition{getPackageDefinitionName(getDirectory(path)), {}};
}

/// A module's name starts at its outermost package. Without one, it starts at the root or at `src`.
std::string findPythonModuleName(std::string_view path, ModuleLookup findDefinition) {
  std::string_view base = getDirectory(path);
  while (!base.empty() && findDefinition(getPackageDefinitionName(base)))
    base = getDirectory(base.substr(0, base.size() - 1));
  llvm::StringRef module = llvm::StringRef(path).rsplit('.').first;
  if (base.size() < getDirectory(path).size())
    module = module.drop_front(base.size());
  else
    module.consume_front("src/");
  module.consume_back("/__init__");
  std::string name = module.str();
  std::ranges::replace(name, '/', '.');
  return name;
}

std::string evaluatePythonLoggerName(std::string_view source, const NameContext &context) {
  return std::string(source == "__name__" ? context.module : std::string_view());
}

} // namespace

constexpr LanguageSyntax pythonSyntax = {
    .language = Language::Python,
    .lexical = {.quotes = pythonQuotes,
                .stringPrefixLetters = "rRbBuUfFtT",
                .hasHashComments = true,
                .hasBlockBraces = false,
                .keepsUnknownEscapes = true},
    .expressions = {.keywords = KeywordSet(pythonKeywords),
                    .throwKeyword = "raise",
                    .hasKeywordArguments = true,
                    .hasPercentOperator = true,
                    .joinsAdjacentStrings = true},
    .formats = {.conversions = "diouxXeEfFgGcrsa",
                .flags = "+-# 0",
                .integerConversions = "diu",
                .guessedDialects = pythonDialects,
                .hasNamedFields = true,
                .skipsFormatWithoutValues = true},
    .flow = {.hasIndentedBlocks = true,
             .endsStatementsAtNewlines = true,
             .switchKeyword = "match",
             .negation = "not ",
             .terminators = pythonTerminators},
    .findDeclarations = findPythonDeclarations,
    .readModuleDefinition = readPackageMarker,
    .findModuleName = findPythonModuleName,
    .evaluateLoggerName = evaluatePythonLoggerName,
};

} // namespace tracelsp::generic
