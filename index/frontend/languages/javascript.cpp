// JavaScript and TypeScript. A function without a name of its own has that of the variable or the
// property that it is assigned to. Any other is part of the function around it.
#include "index/frontend/generic/language_syntax.h"
#include "index/frontend/languages/languages.h"
#include "index/support/string_search.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <array>

namespace tracelsp::generic {
namespace {

constexpr std::array javaScriptQuotes = {
    QuoteSyntax{.delimiter = "\""}, QuoteSyntax{.delimiter = "'"},
    QuoteSyntax{.delimiter = "`", .isMultiline = true, .isInterpolated = true}};
constexpr auto javaScriptKeywords = std::to_array<std::string_view>(
    {"await",  "case",     "catch",  "default", "delete", "do",   "else",
     "for",    "function", "if",     "in",      "new",    "of",   "return",
     "switch", "throw",    "typeof", "void",    "while",  "with", "yield"});
constexpr std::array javaScriptDialects = {Dialect::Printf};
constexpr auto javaScriptTerminators = std::to_array<std::string_view>({"exit"});
constexpr unsigned maxAnnotationTokenCount = 96;

class JavaScriptDeclarationFinder {
public:
  JavaScriptDeclarationFinder(const TokenList &tokens, Declarations &declarations)
      : tokens_(tokens), declarations_(declarations) {}

  void findDeclarations() {
    for (uint32_t index = 0; index < tokens_.size(); ++index) {
      const char kind = tokens_.items[index].kind;
      if (kind == '(')
        visitParentheses(index);
      else if (kind == token::arrow && tokens_.getKind(index - 1) == token::word)
        addArrowFunction(index - 1, index - 1, index);
      else if (kind == token::string)
        visitString(index);
      else if (tokens_.isWord(index, "class") && tokens_.getKind(index - 1) != '.')
        visitClass(index);
    }
  }

private:
  void visitString(uint32_t index) {
    const bool isRequired =
        tokens_.getKind(index - 1) == '(' && tokens_.isWord(index - 2, "require");
    if (!isRequired && !tokens_.isWord(index - 1, "from"))
      return;
    llvm::StringRef module = llvm::StringRef(tokens_.getText(index)).trim("\"'");
    module.consume_front("node:");
    const uint32_t alias = isRequired ? index - 4 : index - 2;
    const bool isAliased =
        tokens_.getKind(alias) == token::word &&
        (!isRequired || (tokens_.getKind(index - 3) == '=' && tokens_.getKind(index + 2) != '(' &&
                         tokens_.getKind(index + 2) != '.'));
    // A relative path is not the name of a function.
    declarations_.imports.push_back(
        {module, isAliased && !module.contains('/') ? tokens_.getText(alias) : std::string_view()});
  }

  void visitClass(uint32_t keyword) {
    const bool isNamed =
        tokens_.getKind(keyword + 1) == token::word && !tokens_.isWord(keyword + 1, "extends");
    Scope type = {.kind = ScopeKind::Type, .name = keyword + 1};
    if (!isNamed && (tokens_.getKind(keyword + 1) == ':' || !findAssignedName(keyword, type)))
      return;
    uint32_t index = keyword + 1;
    for (unsigned count = 0; count < maxAnnotationTokenCount && tokens_.getKind(index) != '{';
         ++count)
      index = std::max(tokens_.getNext(index), tokens_.skipTypeArguments(index));
    type.range = {keyword, tokens_.getNext(index)};
    if (tokens_.getKind(index) == '{')
      declarations_.scopes.push_back(type);
  }

  /// Returns the `{` or the `=>` after the return type whose `:` is at `colon`, or `noToken`.
  uint32_t skipReturnType(uint32_t colon) const {
    uint32_t index = colon + 1;
    bool expectsType = true;
    for (unsigned count = 0; count < maxAnnotationTokenCount; ++count) {
      const char kind = tokens_.getKind(index);
      if (!expectsType && (kind == '{' || kind == token::arrow))
        return index;
      const bool isOperator = std::string_view("|&.?:").contains(kind) ||
                              tokens_.isWord(index, "is") || tokens_.isWord(index, "typeof") ||
                              tokens_.isWord(index, "keyof") || tokens_.isWord(index, "readonly") ||
                              tokens_.isWord(index, "extends") || tokens_.isWord(index, "asserts");
      const bool isType = kind == token::word || kind == token::string || kind == token::number ||
                          token::isOpener(kind);
      if (kind == token::none ||
          !(isOperator || (expectsType ? isType : kind == '[' || kind == '<')))
        break;
      expectsType = isOperator;
      index = std::max(tokens_.getNext(index), tokens_.skipTypeArguments(index));
    }
    return noToken;
  }

  /// Sets the name and the owner of `scope` if the value at `value` is assigned to a name.
  bool findAssignedName(uint32_t value, Scope &scope) const {
    const uint32_t assignment = value - (tokens_.isWord(value - 1, "async") ? 2 : 1);
    const char kind = tokens_.getKind(assignment);
    uint32_t name = assignment - 1;
    if (kind == ':' ? tokens_.getKind(name - 1) != '{' && tokens_.getKind(name - 1) != ','
                    : kind != '=')
      return false;
    if (kind == ':' && tokens_.getKind(tokens_.getParent(name)) != '{')
      return false;
    // A type may come between the name and the `=`.
    uint32_t index = assignment;
    for (unsigned count = 0;
         kind == '=' && count < maxAnnotationTokenCount && !tokens_[index].startsLine; ++count) {
      index = tokens_.getPrevious(index);
      if (tokens_.getKind(index) == '>')
        index = std::min(index, tokens_.findTypeArgumentsStart(index));
      if (tokens_.getKind(index) == ':' && !tokens_.isWord(index - 2, "case"))
        name = index - 1;
      if (std::string_view(":;,=").contains(tokens_.getKind(index)) ||
          index == tokens_.getParent(assignment))
        break;
    }
    if (tokens_.getKind(name) != token::word &&
        (kind != ':' || tokens_.getKind(name) != token::string))
      return false;
    scope.name = name;
    if (tokens_.getKind(name - 1) == '.' && tokens_.isWord(name - 2, "prototype") &&
        tokens_.getKind(name - 4) == token::word)
      scope.owner = name - 4;
    return true;
  }

  void addArrowFunction(uint32_t start, uint32_t parameters, uint32_t arrow) {
    Scope function = {.parameters = parameters};
    if (!findAssignedName(start, function) || tokens_.isWord(function.name - 1, "type"))
      return;
    const char body = tokens_.getKind(arrow + 1);
    // After a property's `:`, this may be a function type, whose result is a plain name.
    uint32_t end = tokens_.getNext(arrow + 1);
    const uint32_t limit = end + (8 * maxAnnotationTokenCount);
    while (body != '{' && end < limit && tokens_.getKind(end) != ',' &&
           tokens_.getKind(end) != ';' && !token::isCloser(tokens_.getKind(end)) &&
           tokens_.getKind(end) != token::none &&
           !(tokens_[end].startsLine && tokens_[end].indent <= tokens_[function.name].indent))
      end = std::max(tokens_.getNext(end), tokens_.skipTypeArguments(end));
    function.range = {function.name, end};
    declarations_.scopes.push_back(function);
  }

  void visitParentheses(uint32_t open) {
    uint32_t body = tokens_.getNext(open);
    if (tokens_.getKind(body) == ':')
      body = skipReturnType(body);
    if (tokens_.getKind(body) != '{' && tokens_.getKind(body) != token::arrow)
      return;
    const uint32_t start = tokens_.getKind(open - 1) == '>'
                               ? std::min(open, tokens_.findTypeArgumentsStart(open - 1))
                               : open;
    if (tokens_.getKind(body) == token::arrow)
      return addArrowFunction(start, open, body);

    Scope function = {.name = start - 1, .parameters = open};
    const bool isNamed =
        tokens_.getKind(start - 1) == token::word && !tokens_.isWord(start - 1, "function");
    uint32_t keyword = start - (isNamed ? 2 : 1);
    keyword -= tokens_.getKind(keyword) == '*' ? 1 : 0;
    if (tokens_.isWord(keyword, "function")) {
      Scope assigned = function;
      if (findAssignedName(keyword, assigned) && (!isNamed || assigned.owner != noToken))
        function = assigned;
      else if (!isNamed)
        return;
    } else if (!isMethodName(function.name)) {
      return;
    } else {
      keyword = function.name;
    }
    function.range = {std::min(keyword, function.name), tokens_.getNext(body)};
    declarations_.scopes.push_back(function);
  }

  /// Returns true if `name (...) {` is a method, not a control statement or a base class.
  bool isMethodName(uint32_t name) const {
    constexpr auto statementKeywords =
        std::to_array<std::string_view>({"if", "for", "while", "switch", "catch", "with", "await"});
    const char kind = tokens_.getKind(name);
    return (kind == token::word || kind == token::string) &&
           tokens_.getKind(tokens_.getParent(name)) == '{' && tokens_.getKind(name - 1) != '.' &&
           !tokens_.isWord(name - 1, "extends") && !tokens_.isWord(name - 1, "case") &&
           !std::ranges::contains(statementKeywords, tokens_.getText(name));
  }

  const TokenList &tokens_;
  Declarations &declarations_;
};

void findJavaScriptDeclarations(const TokenList &tokens, Declarations &declarations) {
  JavaScriptDeclarationFinder(tokens, declarations).findDeclarations();
}

constexpr std::string_view compiledFilePrefix = "<compiled> ";
constexpr std::string_view originalFilePrefix = "<original> ";

/// Defines the path of a compiler's output, or that of an original without its extension.
std::optional<ModuleDefinition> classifyScript(std::string_view path, std::string_view text) {
  constexpr size_t headerBytes = 8192;
  const std::string_view lastLine = getLastComponent(llvm::StringRef(text).rtrim(), '\n');
  const bool isCompiled =
      lastLine.starts_with("//# sourceMappingURL=") ||
      text.substr(0, headerBytes).contains("\nObject.defineProperty(exports, \"__esModule\"");
  return ModuleDefinition{
      isCompiled ? std::string(compiledFilePrefix).append(path)
                 : std::string(originalFilePrefix).append(llvm::StringRef(path).rsplit('.').first),
      {}};
}

/// The original of `lib/a.js` or `dist/esm/a.js` is beside it, or is `src/a.ts`.
bool isCompiledScript(std::string_view path, ModuleLookup findDefinition) {
  const llvm::StringRef stem = llvm::StringRef(path).rsplit('.').first;
  if (!findDefinition(std::string(compiledFilePrefix).append(path)))
    return false;
  const auto hasOriginal = [&](const std::string &name) {
    return findDefinition(std::string(originalFilePrefix).append(name)).has_value();
  };
  for (llvm::StringRef rest = stem; rest.contains('/'); rest = rest.split('/').second) {
    const std::string sourceDirectory = stem.drop_back(rest.size()).str() + "src/";
    const llvm::StringRef below = rest.split('/').second;
    if (hasOriginal(sourceDirectory + below.str()) ||
        (below.contains('/') && hasOriginal(sourceDirectory + below.split('/').second.str())))
      return true;
  }
  return hasOriginal(stem.str());
}

constexpr LanguageSyntax makeJavaScriptSyntax(bool hasJsx) {
  return {
      .language = Language::JavaScript,
      .lexical = {.quotes = javaScriptQuotes,
                  .hasRegexLiterals = true,
                  .hasPrivateNames = true,
                  .hasJsx = hasJsx},
      .expressions = {.keywords = KeywordSet(javaScriptKeywords),
                      .throwKeyword = "throw",
                      .hasConditionalOperator = true},
      .formats = {.conversions = "sdifjoOc",
                  .guessedDialects = javaScriptDialects,
                  .skipsFormatWithoutValues = true},
      .flow = {.hasParenthesizedConditions = true,
               .endsStatementsAtNewlines = true,
               .casesFallThrough = true,

               .terminators = javaScriptTerminators},
      .findDeclarations = findJavaScriptDeclarations,
      .readModuleDefinition = classifyScript,
      .isCompiledCopy = isCompiledScript,
      .mayBeMinified = true,
  };
}

} // namespace

constexpr LanguageSyntax javaScriptSyntax = makeJavaScriptSyntax(true);
constexpr LanguageSyntax typeScriptSyntax = makeJavaScriptSyntax(false);

} // namespace tracelsp::generic
