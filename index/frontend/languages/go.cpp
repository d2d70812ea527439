#include "index/frontend/generic/language_syntax.h"
#include "index/frontend/languages/languages.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <array>

namespace tracelsp::generic {
namespace {

constexpr std::array goQuotes = {QuoteSyntax{.delimiter = "\""}, QuoteSyntax{.delimiter = "'"},
                                 QuoteSyntax{.delimiter = "`", .isMultiline = true, .isRaw = true}};
constexpr auto goKeywords =
    std::to_array<std::string_view>({"case", "const", "defer", "else", "for", "func", "go", "if",
                                     "range", "return", "switch", "var"});
constexpr std::array goDialects = {Dialect::Printf};
constexpr auto goTerminators = std::to_array<std::string_view>({"panic", "Exit"});

/// Returns the `{` of the function whose results start at `index`, or `noToken`.
uint32_t findGoBody(const TokenList &tokens, uint32_t index) {
  for (; !tokens[index].startsLine; index = tokens.getNext(index))
    if (tokens.getKind(index) == '{' && !tokens.isWord(index - 1, "interface") &&
        !tokens.isWord(index - 1, "struct"))
      return index;
  return noToken;
}

void addGoFunction(const TokenList &tokens, uint32_t keyword, std::vector<Scope> &scopes) {
  Scope function = {.name = keyword + 1};
  if (tokens.getKind(keyword + 1) == '(') {
    const TokenRange receiver = tokens.getContents(keyword + 1);
    function.owner = tokens.find(receiver, '[') - 1;
    function.name = tokens.getNext(keyword + 1);
  }
  function.parameters = tokens.getKind(function.name + 1) == '[' ? tokens.getNext(function.name + 1)
                                                                 : function.name + 1;
  if (tokens.getKind(function.name) != token::word || tokens.getKind(function.parameters) != '(')
    return;
  if (const uint32_t body = findGoBody(tokens, function.parameters); body != noToken) {
    function.range = {keyword, tokens.getNext(body)};
    scopes.push_back(function);
  }
}

void findGoDeclarations(const TokenList &tokens, Declarations &declarations) {
  // A declaration starts in the first column, even after a function that lacks its `}`.
  for (uint32_t index = 0; index < tokens.size(); ++index) {
    const Token &current = tokens.items[index];
    if (!current.startsLine || (current.indent > 0 && current.parent != noToken))
      continue;
    if (tokens.isWord(index, "func"))
      addGoFunction(tokens, index, declarations.scopes);
    if (!tokens.isWord(index, "import"))
      continue;
    const TokenRange paths = tokens.getKind(index + 1) == '(' ? tokens.getContents(index + 1)
                                                              : TokenRange{index + 1, index + 3};
    for (uint32_t path = paths.begin; path < paths.end;
         path = std::max(path + 1, tokens.getNext(path)))
      if (tokens.getKind(path) == token::string)
        declarations.imports.push_back({llvm::StringRef(tokens.getText(path)).trim("\"`")});
  }
}

/// Returns true if the type that starts at `index` is predeclared or composite, and no string.
bool isNonStringType(const TokenList &tokens, uint32_t index) {
  const llvm::StringRef name = llvm::StringRef(tokens.getText(index)).rtrim("0123456789");
  return name == "[" || name == "*" ||
         llvm::is_contained(
             {"int", "uint", "uintptr", "float", "complex", "bool", "byte", "rune", "error", "map"},
             name);
}

/// Returns true if the value that starts at `index` is a number, a length or a conversion to one of
/// the types of `isNonStringType`.
bool isNonStringValue(const TokenList &tokens, uint32_t index) {
  return tokens.getKind(index) == token::number || tokens.getKind(index) == '&' ||
         llvm::is_contained({"true", "false", "nil"}, tokens.getText(index)) ||
         (tokens.getKind(index + 1) == '(' && tokens.getKind(index) == token::word &&
          (tokens.isWord(index, "len") || tokens.isWord(index, "cap") ||
           isNonStringType(tokens, index)));
}

/// A variable's type is known if the function declares it shortly before `operand`.
bool isGoNonString(const TokenList &tokens, TokenRange operand) {
  constexpr uint32_t maxDeclarationDistance = 256;
  if (operand.end > operand.begin + 1 || tokens.getKind(operand.begin) != token::word ||
      isNonStringValue(tokens, operand.begin))
    return isNonStringValue(tokens, operand.begin);
  const std::string_view name = tokens.getText(operand.begin);
  for (uint32_t index = operand.begin - 1;
       index < operand.begin && operand.begin - index < maxDeclarationDistance &&
       !(tokens[index].startsLine && tokens[index].indent == 0);
       --index) {
    if (!tokens.isWord(index, name) || tokens.getKind(index - 1) == '.')
      continue;
    if (tokens.getText(index + 1) == ":=" && tokens.getKind(index - 1) != ',')
      return isNonStringValue(tokens, index + 2) || name == "err";
    uint32_t type = index + 1;
    while (tokens.getKind(type) == ',' && tokens.getKind(type + 1) == token::word)
      type += 2;
    // `var name` and a parameter list are the only contexts in which `name [` or `name *` is
    // certain.
    if (tokens.isWord(index - 1, "var") ||
        (tokens[index].indent == 0 && tokens.getKind(tokens.getParent(index)) == '('))
      return isNonStringType(tokens, type);
  }
  return name == "err";
}

} // namespace

constexpr LanguageSyntax goSyntax = {
    .language = Language::Go,
    .lexical = {.quotes = goQuotes, .hasByteEscapes = true},
    .expressions = {.keywords = KeywordSet(goKeywords), .isNonString = isGoNonString},
    // `%d` also prints a slice of integers, so no conversion has a narrower marker.
    .formats = {.conversions = "vTtbcdoOqxXUeEfFgGspw",
                .flags = "+-# 0",
                .guessedDialects = goDialects},
    .flow = {.endsStatementsAtNewlines = true,
             .hasGoto = true,
             .exitsAfterFatalMessage = true,
             .terminators = goTerminators},
    .findDeclarations = findGoDeclarations,
};

} // namespace tracelsp::generic
