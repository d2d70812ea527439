// Describes what a callee does with its arguments. Built-in rules, user rules and analyzed wrapper
// functions share this form; docs/configuration.md describes the fields.
#pragma once

#include "index/model/message_record.h"
#include "index/model/pattern.h"
#include "index/rules/catalog_format.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/GlobPattern.h>

#include <array>
#include <deque>
#include <string>
#include <vector>

namespace tracelsp {

enum class RuleKind : uint8_t {
  Call,
  Stream,
  Guard,
  Group,
  Value,
  Event,
  Ignore,
  Assertion,
  Data,
  Condition,
  Setting,
  Logger, ///< Returns a logger, whose category, level and enable condition apply to its messages.
  Field,  ///< Its arguments are structured fields.
};

/// The languages that a rule can name. `C` includes C++, and `JavaScript` includes TypeScript.
enum class Language : uint8_t { C, Rust, Go, Python, Java, JavaScript };
inline constexpr auto languageNames =
    std::to_array<std::string_view>({"c", "rust", "go", "python", "java", "javascript"});

enum class Dialect : uint8_t {
  Printf,
  Kernel,
  Braces,
  Plain,
  Guess,
  Formatv,       ///< As `Braces`, but `}}` is not an escape and a field may contain spaces.
  Numbered,      ///< `%1`, `%L1` or `%1%`.
  Joined,        ///< The callee concatenates its arguments.
  MessageFormat, ///< `{0}`, with apostrophes as quotes.
  OwnPrintf,     ///< A custom printf, which may extend `%p` as the kernel does.
};

/// One piece of a text template.
struct TemplatePiece {
  enum class Kind : uint8_t {
    Text,
    Name,     ///< `{NAME}`: the value of a string macro, or a placeholder.
    Argument, ///< `{2}`: the text of that argument.
    Constant, ///< `{#2}`: that argument's number or final upper-case name.
    Placeholder,
  };

  Kind kind = Kind::Text;
  std::string text;
  unsigned argument = 0; ///< 0-based, as are all argument indexes in a rule.
  char marker = marker::any;
  std::string spec;
};
using TextTemplate = std::vector<TemplatePiece>;

/// The template of one `EnableTerm`.
struct EnableTermTemplate {
  EnableKind kind = EnableKind::Condition;
  TextTemplate text;
};
/// The template of an `EnableCondition`.
using EnableTemplate = std::vector<EnableTermTemplate>;

/// The meaning of a constant in a level argument.
struct LevelConstant {
  std::optional<Level> level;
  EnableTemplate enable;
  bool continues = false;
};
using LevelSet = llvm::StringMap<LevelConstant>;

inline constexpr unsigned noArgument = UINT16_MAX;

struct Rule {
  RuleKind kind = RuleKind::Call;
  Dialect dialect = Dialect::Printf;
  unsigned format = noArgument; ///< By default the first argument that has a string.
  unsigned plural = noArgument;
  unsigned values = noArgument; ///< By default the one after the format.
  std::string formatMacro;
  TextTemplate prefix;
  TextTemplate suffix;
  LineFlow flow = LineFlow::Open;
  bool isSpaced = false;
  bool isGrouped = false;
  bool hasFields = false; ///< The arguments that the format does not consume are structured fields.
  /// For a `Field` rule, the key of a single value; for a `Call` rule, the key of the text.
  std::string key;

  Level level = Level::Print;
  unsigned levelArgument = noArgument;
  const LevelSet *levels = nullptr;
  /// If true, a level constant among the arguments or a wrapper's name overrides `level`.
  bool isLevelDefault = false;

  std::vector<TextTemplate> category; ///< Alternatives; the first that can be instantiated applies.
  std::vector<EnableTemplate> enable; ///< Alternatives, as for `category`.

  std::vector<std::string> definedIn;
  std::vector<std::string> definedWith;
  std::vector<std::string> imports; ///< If not empty, the file must import one of these modules.
  bool needsDefinition = false;
  bool ignoresDefinition = false;
  RuleOrigin origin;
};

/// A rule under one of its names: `name`, `scope::name` or `.name`.
struct NamedRule {
  const Rule *rule = nullptr;
  std::string scope;
  bool isMember = false;
};

/// Variables or macros with a common prefix, such as `FLAG_`, that enable messages.
struct FlagFamily {
  std::string prefix;
  EnableTemplate enable;          ///< May contain `{name}` or `{dashed-name}`.
  std::vector<std::string> names; ///< If not empty, the only names after `prefix` in this family.
  std::string includes;           ///< If not empty, a header that the file must include.
  bool isMacro = false;           ///< The family applies only in `#if`.
};

/// An option that can be given only once, so that the values of several messages must be merged.
struct OptionRule {
  std::string prefix; ///< The text before the value, such as `-debug-only=`.
  MergeKind merge = MergeKind::Highest;
  char separator = ',';
  std::vector<std::string> values; ///< In ascending order. If empty, the values are numbers.
  std::string all;                 ///< The complete term that includes every value.
  /// File names, and the flag that replaces this option for the messages in that file.
  std::vector<std::pair<std::string, std::string>> replacements;
};

/// Declares files as catalogs, whatever their names and shapes.
struct CatalogRule {
  std::vector<llvm::GlobPattern> fileNames;
  CatalogDialect dialect = CatalogDialect::Guess;
  std::optional<Level> level;
};

/// Keyed by the last component of the name, in order of precedence.
using RulesByName = llvm::StringMap<std::vector<NamedRule>>;

class RuleSet {
public:
  std::deque<Rule> rules;
  std::deque<LevelSet> levelSets;
  RulesByName byName; ///< For C and C++.
  std::array<RulesByName, languageNames.size() - 1> byNameInOtherLanguages;
  /// Constants that are concatenated before a format and print nothing, such as `KERN_ERR`.
  LevelSet formatPrefixes;
  std::vector<FlagFamily> flagFamilies;
  std::vector<OptionRule> options;
  std::vector<CatalogRule> catalogs;
  /// Owns the text that the patterns of `catalogs` refer to.
  std::deque<std::string> catalogGlobs;
  /// The names of the `event` rules. A call of such a prefix plus an event's name emits that event.
  std::vector<std::string> eventPrefixes;

  auto &getRulesByName(this auto &self, Language language) {
    return language == Language::C ? self.byName
                                   : self.byNameInOtherLanguages[static_cast<size_t>(language) - 1];
  }

  /// Returns the first of `catalogs` that matches `fileName`, or null.
  const CatalogRule *findCatalogRule(std::string_view fileName) const;

  /// Returns the longest of `eventPrefixes` that `callee` starts with; empty if there is none.
  std::string_view findEventPrefix(std::string_view callee) const;

  /// Returns the term for `text` in the file `path`, with the merge policy of the option that it
  /// sets.
  EnableTerm createEnableTerm(EnableKind kind, std::string_view text, std::string_view path) const;
};

} // namespace tracelsp
