// Everything in which the languages of the generic front end differ. frontend/languages has one
// table for each; libraries are rules.
#pragma once

#include "index/frontend/generic/token_list.h"
#include "index/rules/rule.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>

namespace tracelsp::generic {

struct QuoteSyntax {
  std::string_view delimiter;
  bool isMultiline = false;
  bool isRaw = false;          ///< A backslash is an ordinary character.
  bool isInterpolated = false; ///< `${...}` holds an expression.
  bool stripsIndent = false;   ///< A text block.
};

struct LexicalSyntax {
  std::span<const QuoteSyntax> quotes; ///< A delimiter precedes those that it starts with.
  /// The letters that may precede a quote. `r` makes it raw; `f` and `t` interpolate `{...}`.
  std::string_view stringPrefixLetters = {};
  bool hasHashComments = false; ///< `#` starts a comment, and `//` and `/*` do not.
  bool hasBlockBraces = true;
  bool hasNestedComments = false;
  bool hasHashDelimitedStrings = false; ///< `r#"..."#`
  bool hasLifetimes = false;            ///< `'a` is not a character literal.
  bool hasRegexLiterals = false;
  bool hasPrivateNames = false; ///< `#name` is one word.
  bool hasJsx = false;
  bool keepsUnknownEscapes = false;          ///< `\d` is two characters.
  bool skipsIndentAfterContinuation = false; ///< After a backslash that ends a line in a string.
  bool hasByteEscapes = false;               ///< `\xE9` is a byte, not a code point.
};

/// Rejects nearly all other words by their first byte and their size.
class KeywordSet {
public:
  template <size_t Count>
  constexpr explicit KeywordSet(const std::array<std::string_view, Count> &words) : words_(words) {
    for (const std::string_view word : words)
      sizesByInitial_[getInitialIndex(word)] |= getSizeBit(word);
  }

  /// `word` is not empty.
  bool contains(std::string_view word) const {
    return (sizesByInitial_[getInitialIndex(word)] & getSizeBit(word)) != 0 &&
           std::ranges::contains(words_, word);
  }

private:
  static constexpr size_t getInitialIndex(std::string_view word) {
    return static_cast<uint8_t>(word.front()) % 64;
  }
  static constexpr uint32_t getSizeBit(std::string_view word) { return 1U << (word.size() % 32); }

  std::span<const std::string_view> words_;
  std::array<uint32_t, 64> sizesByInitial_ = {};
};

struct ExpressionSyntax {
  /// The reserved words that cannot be an operand.
  KeywordSet keywords;
  std::string_view throwKeyword = {};
  bool hasMacros = false;              ///< `name!(...)`, `#[...]` and `$(...)*`
  bool hasKeywordArguments = false;    ///< `name = value`
  bool hasPercentOperator = false;     ///< `format % values`
  bool joinsAdjacentStrings = false;   ///< `"a" "b"`
  bool hasConditionalOperator = false; ///< `test ? a : b`
  bool hasTypeBeforeName = false;      ///< `String name`
  /// Returns true if the type of `operand` is certainly not a string. If not null, a call that
  /// joins its arguments puts a space between two such operands.
  bool (*isNonString)(const TokenList &tokens, TokenRange operand) = nullptr;
};

struct FormatSyntax {
  std::string_view conversions;             ///< The letters that end a `%` conversion.
  std::string_view flags = {};              ///< The characters that may follow the `%`.
  std::string_view integerConversions = {}; ///< Those of `conversions` that print only an integer.
  /// The dialects that `guess` tries, in order.
  std::span<const Dialect> guessedDialects;
  bool hasNamedFields = false; ///< `{name}`, `{0:x}` and `{{`; otherwise only `{}` is a field.
  /// A logger prints its format as it is if no value follows.
  bool skipsFormatWithoutValues = false;
  bool hasCatalogKeys = false; ///< A string argument may be the key of a `.properties` entry.
};

struct FlowSyntax {
  bool hasIndentedBlocks = false;
  bool hasParenthesizedConditions = false; ///< Then a body needs no braces.
  bool endsStatementsAtNewlines = false;
  bool casesFallThrough = false;
  bool hasGoto = false;
  bool exitsAfterFatalMessage = false;
  std::string_view switchKeyword = "switch";

  std::string_view negation = "!"; ///< Precedes the condition of an `else` branch.
  /// The callees that do not return.
  std::span<const std::string_view> terminators = {};
};

enum class ScopeKind : uint8_t {
  Function,
  MacroRule, ///< One rule of a `macro_rules!`.
  Type,
  Module,
};

/// A named declaration with a body.
struct Scope {
  ScopeKind kind = ScopeKind::Function;
  TokenRange range; ///< From its header to the end of its body.
  uint32_t name = noToken;
  uint32_t parameters = noToken; ///< The opening bracket of a function's parameters.
  uint32_t owner = noToken;      ///< The name of a method's type, if that does not enclose it.
};

struct Import {
  std::string_view module;
  std::string_view alias = {}; ///< The name that calls the module itself, if any.
};

struct Declarations {
  std::vector<Scope> scopes; ///< In any order.
  std::vector<Import> imports;
  std::string_view package;
};

/// A fact about a file or a directory, such as the name of its crate.
struct ModuleDefinition {
  std::string name;
  std::string text;
};
/// Returns the text of the `ModuleDefinition` of a name.
using ModuleLookup = llvm::function_ref<std::optional<std::string_view>(std::string_view name)>;

/// Where an expression that names a logger is.
struct NameContext {
  std::string_view module;
  std::string_view type; ///< The enclosing types, as in `Outer.Inner`.
  std::span<const std::string_view> imports;
};

struct LanguageSyntax {
  Language language;
  std::string_view scopeSeparator = ".";
  LexicalSyntax lexical;
  ExpressionSyntax expressions;
  FormatSyntax formats;
  FlowSyntax flow;

  void (*findDeclarations)(const TokenList &tokens, Declarations &declarations);
  /// Returns what the file `path` says about itself or its directory. May be null.
  std::optional<ModuleDefinition> (*readModuleDefinition)(std::string_view path,
                                                          std::string_view text) = nullptr;
  /// Returns the module of the file `path`. If null, that is `Declarations::package`.
  std::string (*findModuleName)(std::string_view path, ModuleLookup findDefinition) = nullptr;
  /// Returns the logger name that the expression `source` stands for, or an empty string.
  std::string (*evaluateLoggerName)(std::string_view source, const NameContext &context) = nullptr;
  /// Returns true if a compiler made the file `path` from another file of the tree. May be null.
  bool (*isCompiledCopy)(std::string_view path, ModuleLookup findDefinition) = nullptr;
  /// The name of a file that is only passed to `readModuleDefinition`.
  std::string_view manifestName = {};
  bool mayBeMinified = false;

  bool isKeyword(std::string_view word) const {
    return !word.empty() && expressions.keywords.contains(word);
  }
};

} // namespace tracelsp::generic
