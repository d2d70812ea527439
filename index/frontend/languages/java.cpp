#include "index/frontend/generic/language_syntax.h"
#include "index/frontend/languages/languages.h"
#include "index/support/string_search.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <array>

namespace tracelsp::generic {
namespace {

constexpr std::array javaQuotes = {
    QuoteSyntax{.delimiter = R"(""")", .isMultiline = true, .stripsIndent = true},
    QuoteSyntax{.delimiter = "\""}, QuoteSyntax{.delimiter = "'"}};
constexpr auto javaKeywords = std::to_array<std::string_view>(
    {"assert", "case", "catch", "else", "for", "if", "new", "return", "switch", "synchronized",
     "throw", "try", "while", "yield"});
constexpr std::array javaDialects = {Dialect::Braces, Dialect::MessageFormat, Dialect::Printf};
constexpr auto javaTerminators = std::to_array<std::string_view>({"exit", "halt"});
constexpr unsigned maxJavaHeaderTokenCount = 256;

uint32_t skipDottedName(const TokenList &tokens, uint32_t index) {
  while (tokens.getKind(index + 1) == '.')
    index += 2;
  return index + 1;
}

/// Adds the class, interface, enum or record whose name follows `keyword`. Returns its `{`.
uint32_t addJavaType(const TokenList &tokens, uint32_t keyword, std::vector<Scope> &scopes) {
  const uint32_t end = std::min(tokens.size(), keyword + (4 * maxJavaHeaderTokenCount));
  for (uint32_t index = keyword + 2;
       index < end && tokens.getKind(index) != ';' && !token::isCloser(tokens.getKind(index));
       index = tokens.getNext(index))
    if (tokens.getKind(index) == '{') {
      scopes.push_back({ScopeKind::Type, {keyword, tokens.getNext(index)}, keyword + 1});
      return index;
    }
  return noToken;
}

/// Adds the method whose body `body` opens, if it is one.
void addJavaMethod(const TokenList &tokens, uint32_t body, std::vector<Scope> &scopes) {
  uint32_t last = body - 1;
  for (unsigned count = 0; count < maxJavaHeaderTokenCount && !tokens.isWord(last + 1, "throws") &&
                           (tokens.getKind(last) == token::word || tokens.getKind(last) == ',' ||
                            tokens.getKind(last) == '.');
       ++count)
    --last;
  if (tokens.getKind(last) != ')' || (last + 1 != body && !tokens.isWord(last + 1, "throws")))
    return;
  const uint32_t parameters = tokens.getParent(last);
  const uint32_t name = parameters - 1;
  if (tokens.getKind(name) != token::word || javaSyntax.isKeyword(tokens.getText(name)) ||
      tokens.isWord(name - 1, "new") || tokens.getKind(name - 1) == '.')
    return;
  // Without a return type, it is a constructor, or else an enum constant with a body.
  const char before = tokens.getKind(name - 1);
  if (before == ',' || (isUpperCaseName(tokens.getText(name)) && (before == '{' || before == ')')))
    return;
  uint32_t begin = name;
  while (!tokens[begin].startsLine && !std::string_view("{};").contains(tokens.getKind(begin - 1)))
    --begin;
  scopes.push_back({ScopeKind::Function, {begin, tokens.getNext(body)}, name, parameters});
}

void findJavaDeclarations(const TokenList &tokens, Declarations &declarations) {
  uint32_t typeBody = noToken;
  for (uint32_t index = 0; index < tokens.size(); ++index) {
    const char kind = tokens.items[index].kind;
    if (kind == '{' && index != typeBody)
      addJavaMethod(tokens, index, declarations.scopes);
    if (kind != token::word || tokens.getKind(index + 1) != token::word)
      continue;
    const std::string_view word = tokens.getText(index);
    if (word == "import" || word == "package") {
      const uint32_t first = tokens.isWord(index + 1, "static") ? index + 2 : index + 1;
      const std::string_view name = tokens.getText({first, skipDottedName(tokens, first)});
      if (word == "import")
        declarations.imports.push_back({name});
      else
        declarations.package = name;
    } else if (tokens.getKind(index - 1) != '.' &&
               (word == "class" || word == "interface" || word == "enum" ||
                (word == "record" &&
                 (tokens.getKind(index + 2) == '(' || tokens.getKind(index + 2) == '<')))) {
      typeBody = addJavaType(tokens, index, declarations.scopes);
    }
  }
}

/// Evaluates `Mill.class`, `getClass()` and `MethodHandles.lookup().lookupClass()`.
std::string evaluateJavaLoggerName(std::string_view expression, const NameContext &context) {
  llvm::StringRef source = expression;
  source.consume_back(".getName()");
  source.consume_front("this.");
  std::string type(context.type);
  if (source.consume_back(".class")) {
    for (const std::string_view import : context.imports)
      if (getLastComponent(import, '.') == std::string_view(source))
        return std::string(import);
    // A nested class may use the name of any class around it.
    const size_t offset = ("." + type + ".").find("." + source.str() + ".");
    type = offset == std::string::npos ? source.str() : type.substr(0, offset + source.size());
    if (offset == std::string::npos && source.contains('.'))
      return type;
  } else if (source != "getClass()" && !source.ends_with("lookupClass()")) {
    return {};
  }
  std::ranges::replace(type, '.', '$');
  return context.module.empty() ? type : std::string(context.module).append(".").append(type);
}

} // namespace

constexpr LanguageSyntax javaSyntax = {
    .language = Language::Java,
    .lexical = {.quotes = javaQuotes},
    .expressions = {.keywords = KeywordSet(javaKeywords),
                    .throwKeyword = "throw",
                    .hasConditionalOperator = true,
                    .hasTypeBeforeName = true},
    .formats = {.conversions = "bBhHsScCdoxXeEfgGaAtTn",
                .flags = "-#+ 0,(<",
                .integerConversions = "d",
                .guessedDialects = javaDialects,
                .hasCatalogKeys = true},
    .flow = {.hasParenthesizedConditions = true,
             .casesFallThrough = true,
             .terminators = javaTerminators},
    .findDeclarations = findJavaDeclarations,
    .evaluateLoggerName = evaluateJavaLoggerName,
};

} // namespace tracelsp::generic
