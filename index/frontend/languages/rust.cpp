#include "index/frontend/generic/language_syntax.h"
#include "index/frontend/languages/languages.h"
#include "index/support/string_search.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

namespace tracelsp::generic {
namespace {

constexpr std::array rustQuotes = {QuoteSyntax{.delimiter = "\"", .isMultiline = true},
                                   QuoteSyntax{.delimiter = "'"}};
constexpr auto rustKeywords =
    std::to_array<std::string_view>({"as", "break", "else", "fn", "for", "if", "in", "let", "loop",
                                     "match", "move", "mut", "return", "unsafe", "while"});
constexpr std::array rustDialects = {Dialect::Braces};
constexpr auto rustTerminators = std::to_array<std::string_view>(
    {"panic!", "unreachable!", "unimplemented!", "todo!", "exit", "abort"});

/// Returns the `{` that ends the header of the item at `keyword`, or `noToken` if it has no body.
uint32_t findRustBody(const TokenList &tokens, uint32_t keyword) {
  constexpr unsigned maxHeaderTokenCount = 512;
  uint32_t index = keyword + 1;
  for (unsigned count = 0; count < maxHeaderTokenCount; ++count) {
    const char kind = tokens.getKind(index);
    if (kind == '{')
      return index;
    if (kind == ';' || kind == token::none || token::isCloser(kind) ||
        (tokens.isWord(index, "fn") && tokens.getKind(index + 1) == token::word))
      break;
    index = std::max(tokens.getNext(index), tokens.skipTypeArguments(index));
  }
  return noToken;
}

/// Returns the name of the type in `impl<T> Trait for path::Type<T> where ... {`.
uint32_t findImplementedType(const TokenList &tokens, uint32_t keyword, uint32_t body) {
  uint32_t name = noToken;
  for (uint32_t index = keyword + 1; index < body && !tokens.isWord(index, "where");
       index = std::max(tokens.getNext(index), tokens.skipTypeArguments(index))) {
    if (tokens.isWord(index, "for"))
      name = noToken;
    else if (tokens.getKind(index) == token::word && tokens.getKind(index - 1) != '+')
      name = index;
  }
  return name;
}

void addMacroRules(const TokenList &tokens, uint32_t name, std::vector<Scope> &scopes) {
  const TokenRange rules = tokens.getContents(name + 1);
  for (uint32_t matcher = rules.begin; matcher < rules.end; matcher = tokens.getNext(matcher))
    if (const uint32_t arrow = tokens.getNext(matcher);
        token::isOpener(tokens.getKind(matcher)) && tokens.getKind(arrow) == token::arrow)
      scopes.push_back({ScopeKind::MacroRule,
                        {matcher == rules.begin ? name : matcher, tokens.getNext(arrow + 1)},
                        name,
                        matcher});
}

void findRustDeclarations(const TokenList &tokens, Declarations &declarations) {
  for (uint32_t index = 0; index < tokens.size(); ++index) {
    if (tokens.items[index].kind != token::word)
      continue;
    const std::string_view word = tokens.getText(index);
    const bool isNamed = tokens.getKind(index + 1) == token::word;
    const char before = tokens.getKind(index - 1);
    if (word == "use" && isNamed) {
      declarations.imports.push_back({tokens.getText(index + 1)});
    } else if (word == "macro_rules" && token::isOpener(tokens.getKind(index + 3))) {
      addMacroRules(tokens, index + 2, declarations.scopes);
    } else if ((isNamed && (word == "fn" || word == "trait" || word == "mod")) ||
               (word == "impl" &&
                (before == token::none || std::string_view("{};]").contains(before) ||
                 tokens.isWord(index - 1, "unsafe")))) {
      const uint32_t body = findRustBody(tokens, index);
      const uint32_t name =
          word == "impl" && body != noToken ? findImplementedType(tokens, index, body) : index + 1;
      if (body == noToken || name == noToken)
        continue;
      const uint32_t parameters = tokens.skipTypeArguments(name + 1);
      declarations.scopes.push_back(
          {word == "fn"    ? ScopeKind::Function
           : word == "mod" ? ScopeKind::Module
                           : ScopeKind::Type,
           {index, tokens.getNext(body)},
           name,
           word == "fn" && tokens.getKind(parameters) == '(' ? parameters : noToken});
    }
  }
}

std::string getCrateDefinitionName(std::string_view directory) {
  return std::string("<crate> ").append(directory);
}

/// The text of the definition is the crate's name, a newline, and the directory of its library.
std::optional<ModuleDefinition> readCargoManifest(std::string_view path, std::string_view text) {
  if (getFileName(path) != cargoManifestName)
    return std::nullopt;
  llvm::StringRef table;
  llvm::StringRef crate;
  std::string_view libraryDirectory = "src/";
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    const llvm::StringRef key = line.split('=').first.trim();
    const llvm::StringRef value = line.split('=').second.split('#').first.trim().trim("\"'");
    if (key.starts_with('['))
      table = key.split(']').first.drop_front();
    else if (key == "name" && (table == "lib" || (table == "package" && crate.empty())))
      crate = value;
    else if (key == "path" && table == "lib")
      libraryDirectory = getDirectory(value.starts_with("./") ? value.drop_front(2) : value);
  }
  if (crate.empty())
    return std::nullopt;
  return ModuleDefinition{getCrateDefinitionName(getDirectory(path)),
                          crate.str().append("\n").append(libraryDirectory)};
}

/// Returns the module of the file `path`, which is relative to the directory of `manifest`.
std::string getModulePath(llvm::StringRef path, llvm::StringRef manifest) {
  const auto [crate, libraryDirectory] = manifest.split('\n');
  path.consume_back(".rs");
  std::string module;
  // Each of these directories holds crates that are named after their files.
  if (!path.consume_front("src/bin/") && !path.consume_front("tests/") &&
      !path.consume_front("examples/") && !path.consume_front("benches/")) {
    if (!path.consume_front(libraryDirectory) && !path.consume_front("src/"))
      return {};
    module = crate.str() + '/';
  }
  module += path;
  if (const std::string_view file = getFileName(module);
      file.size() < module.size() && (file == "mod" || (std::ranges::count(module, '/') == 1 &&
                                                        (file == "lib" || file == "main"))))
    module.resize(module.size() - file.size() - 1);
  std::ranges::replace(module, '-', '_');
  return llvm::join(llvm::split(module, '/'), "::");
}

std::string findRustModuleName(std::string_view path, ModuleLookup findDefinition) {
  for (std::string_view directory = path; !directory.empty();) {
    directory = getDirectory(directory.substr(0, directory.size() - 1));
    if (const auto manifest = findDefinition(getCrateDefinitionName(directory)))
      return getModulePath(path.substr(directory.size()), *manifest);
  }
  return {};
}

std::string evaluateRustLoggerName(std::string_view source, const NameContext &context) {
  return std::string(source == "module_path!()" ? context.module : std::string_view());
}

} // namespace

constexpr LanguageSyntax rustSyntax = {
    .language = Language::Rust,
    .scopeSeparator = "::",
    .lexical = {.quotes = rustQuotes,
                .stringPrefixLetters = "rbc",
                .hasNestedComments = true,
                .hasHashDelimitedStrings = true,
                .hasLifetimes = true,
                .skipsIndentAfterContinuation = true},
    .expressions = {.keywords = KeywordSet(rustKeywords),
                    .hasMacros = true,
                    .hasKeywordArguments = true},
    .formats = {.guessedDialects = rustDialects, .hasNamedFields = true},
    .flow = {.switchKeyword = "match", .terminators = rustTerminators},
    .findDeclarations = findRustDeclarations,
    .readModuleDefinition = readCargoManifest,
    .findModuleName = findRustModuleName,
    .evaluateLoggerName = evaluateRustLoggerName,
    .manifestName = cargoManifestName,
};

} // namespace tracelsp::generic
