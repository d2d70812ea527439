#include "index/rules/rule_reader.h"

#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <utility>

namespace tracelsp {
namespace {

constexpr auto kindNames = std::to_array<std::string_view>(
    {"call", "stream", "guard", "group", "value", "event", "ignore", "assertion", "data",
     "condition", "setting", "logger", "field"});
constexpr auto dialectNames =
    std::to_array<std::string_view>({"printf", "kernel", "braces", "plain", "guess", "formatv",
                                     "numbered", "joined", "messageformat"});
constexpr std::array<std::string_view, 5> flowNames = {"open", "record", "starts", "continues",
                                                       "stored"};
constexpr std::array<std::string_view, 3> mergeNames = {"highest", "list", "mask"};
constexpr unsigned maxArgumentCount = 32;
constexpr size_t maxSpellingCount = 1024;

template <typename Enum>
void readEnum(const JsonField &field, std::span<const std::string_view> names, Enum &value) {
  if (const auto index = field.getChoiceIndex(names))
    value = static_cast<Enum>(*index);
}

std::optional<Level> readLevel(const JsonField &field) {
  const auto index = field.getChoiceIndex(levelNames);
  return index ? std::optional(static_cast<Level>(*index)) : std::nullopt;
}

unsigned readArgument(const JsonField &field) {
  return field.getInteger(1, maxArgumentCount).value_or(noArgument + 1) - 1;
}

TemplatePiece parseTemplateVariable(llvm::StringRef name) {
  // `Message::expandLocation` replaces these for each message.
  if (name == "path" || name == "file" || name == "lines")
    return {TemplatePiece::Kind::Text, "{" + name.str() + "}"};
  const bool isConstant = name.consume_front("#");
  const llvm::StringRef number = name.split(':').first;
  if (unsigned argument = 0; !number.getAsInteger(10, argument) && argument > 0)
    return {.kind = isConstant ? TemplatePiece::Kind::Constant : TemplatePiece::Kind::Argument,
            .argument = argument - 1,
            .spec = name.substr(number.size()).str()};
  return {TemplatePiece::Kind::Name, name.str()};
}

/// Parses `text`, which is all or part of `field`, and reports errors at `field`.
TextTemplate parseTemplate(llvm::StringRef text, const JsonField &field) {
  if (llvm::any_of(text, [](char byte) { return byte == '\0' || isMarker(byte); }))
    field.reportError("control characters are not allowed");
  TextTemplate pieces;
  const auto add = [&](TemplatePiece piece) {
    if (piece.kind == TemplatePiece::Kind::Text && !pieces.empty() &&
        pieces.back().kind == piece.kind)
      pieces.back().text += piece.text;
    else if (piece.kind != TemplatePiece::Kind::Text || !piece.text.empty())
      pieces.push_back(std::move(piece));
  };
  for (llvm::StringRef rest = text; !rest.empty();) {
    const size_t open = rest.find('{');
    add({TemplatePiece::Kind::Text, rest.take_front(open).str()});
    if (open == llvm::StringRef::npos)
      break;
    const size_t close = rest.find('}', open);
    if (close == llvm::StringRef::npos || close == open + 1) {
      field.reportError("expected a name or an argument's number between { and }");
      break;
    }
    add(parseTemplateVariable(rest.slice(open + 1, close)));
    rest = rest.drop_front(close + 1);
  }
  return pieces;
}

TextTemplate readTemplate(const JsonField &field) {
  return parseTemplate(field.getString().value_or(""), field);
}

EnableKind classifyEnableTerm(llvm::StringRef text) {
  if (text.starts_with("-D"))
    return EnableKind::CompilerFlag;
  return text.starts_with("-") ? EnableKind::ProgramFlag : EnableKind::Setting;
}

EnableTemplate readEnableTemplate(const JsonField &field) {
  const std::string text = field.getString().value_or("");
  EnableTemplate terms;
  for (const llvm::StringRef term : llvm::split(text, "; "))
    if (!term.empty())
      terms.push_back({classifyEnableTerm(term), parseTemplate(term, field)});
  return terms;
}

void readFlagFamily(const JsonField &field, RuleSet &rules) {
  if (!field.isObject(flagFamilyFields))
    return;
  const std::vector<std::string> prefixes = field["prefix"].getStrings();
  FlagFamily family = {.enable = readEnableTemplate(field["enable"]),
                       .names = field["names"].getStrings(),
                       .includes = field["includes"].getString().value_or(""),
                       .isMacro = field["macro"].getBoolean()};
  if (prefixes.empty() || llvm::is_contained(prefixes, "") || family.enable.empty()) {
    field.reportError(R"(needs "prefix" and "enable")");
    return;
  }
  for (const std::string &prefix : prefixes) {
    family.prefix = prefix;
    rules.flagFamilies.push_back(family);
  }
}

void readCatalog(const JsonField &field, RuleSet &rules) {
  const size_t errorCount = field.getErrorCount();
  if (!field.isObject(catalogFields))
    return;
  CatalogRule rule;
  readEnum(field["dialect"], catalogDialectNames, rule.dialect);
  rule.level = readLevel(field["level"]);
  for (std::string &glob : field["files"].getStrings()) {
    auto pattern =
        llvm::expectedToOptional(llvm::GlobPattern::create(rules.catalogGlobs.emplace_back(glob)));
    if (pattern && !glob.contains('/'))
      rule.fileNames.push_back(std::move(*pattern));
    else
      field["files"].reportError("'" + glob + "' is not a pattern for a file name, such as *.nls");
  }
  if (field.getErrorCount() > errorCount)
    return;
  if (rule.fileNames.empty())
    field.reportError(R"(needs "files")");
  else
    rules.catalogs.push_back(std::move(rule));
}

void readOption(const JsonField &field, RuleSet &rules) {
  const size_t errorCount = field.getErrorCount();
  if (!field.isObject(optionFields))
    return;
  OptionRule option = {.prefix = field["prefix"].getString().value_or(""),
                       .values = field["values"].getStrings(),
                       .all = field["all"].getString().value_or("")};
  readEnum(field["merge"], mergeNames, option.merge);
  constexpr std::array<std::string_view, 5> separators = {",", " ", ":", ";", "|"};
  field["inFile"].forEachMember([&](const std::string &fileName, const JsonField &flag) {
    option.replacements.emplace_back(fileName, flag.getString().value_or(""));
  });
  option.separator = separators[field["separator"].getChoiceIndex(separators).value_or(0)].front();
  if (field.getErrorCount() > errorCount)
    return;
  if (option.prefix.empty())
    field.reportError(R"(needs "prefix")");
  else
    rules.options.push_back(std::move(option));
}

void readLevelSet(const JsonField &field, LevelSet &levels) {
  field.forEachMember([&](const std::string &name, const JsonField &constant) {
    if (constant.isObject(levelConstantFields))
      levels.try_emplace(name, LevelConstant{readLevel(constant["level"]),
                                             readEnableTemplate(constant["enable"]),
                                             constant["continues"].getBoolean()});
  });
}

/// Expands braces as a shell does: `pr_{err,warn}{,_once}` yields four names.
std::vector<std::string> expandBraces(llvm::StringRef pattern) {
  std::vector<std::string> spellings = {""};
  while (!pattern.empty() && spellings.size() <= maxSpellingCount) {
    llvm::SmallVector<llvm::StringRef, 8> choices;
    if (pattern.consume_front("{")) {
      pattern.split('}').first.split(choices, ',', maxArgumentCount);
      pattern = pattern.split('}').second;
    } else {
      choices.push_back(pattern.take_front(pattern.find('{')));
      pattern = pattern.drop_front(choices[0].size());
    }
    std::vector<std::string> extended;
    for (const std::string &start : spellings)
      for (const llvm::StringRef choice : choices)
        extended.push_back(start + choice.str());
    spellings = std::move(extended);
  }
  return spellings;
}

std::vector<std::pair<std::string, NamedRule>> readNames(const JsonField &field) {
  std::vector<std::pair<std::string, NamedRule>> names;
  for (const JsonField &item : field.getItems()) {
    const auto pattern = item.getString();
    const auto spellings = pattern ? expandBraces(*pattern) : std::vector<std::string>();
    for (llvm::StringRef name : spellings) {
      NamedRule named = {.isMember = name.consume_front(".")};
      if (const auto [scope, last] = name.rsplit(name.contains("::") ? "::" : "."); !last.empty()) {
        named.scope = scope.substr(scope.find_last_of(":.") + 1);
        name = last;
      }
      // The name of a Rust macro ends in `!`.
      const size_t wordSize = name.size() - (name.ends_with('!') ? 1 : 0);
      if (wordSize == 0 || skipWord(name, 0) != wordSize || spellings.size() > maxSpellingCount) {
        item.reportError("expected a name such as log_warn, app::warn, .warn or log_{warn,error}");
        break;
      }
      names.emplace_back(name, std::move(named));
    }
  }
  return names;
}

/// Returns the languages in `field`, or `defaults` if it is missing.
std::vector<Language> readLanguages(const JsonField &field, std::vector<Language> defaults) {
  std::vector<Language> languages;
  for (const JsonField &item : field.getItems())
    if (const auto index = item.getChoiceIndex(languageNames))
      languages.push_back(static_cast<Language>(*index));
  return languages.empty() ? std::move(defaults) : std::move(languages);
}

/// Reports what `rule` and its `names` use that the front end of one of `languages` would ignore.
void checkLanguageSupport(const JsonField &field, const Rule &rule,
                          std::span<const Language> languages) {
  const bool isCommonKind = rule.kind == RuleKind::Call || rule.kind == RuleKind::Value;
  for (const Language language : languages) {
    const bool isC = language == Language::C;
    const auto report = [&](const std::string &key) {
      field[key].reportError(isC ? R"(does not apply to C and C++; name the rule's "languages")"
                                 : "applies only to C and C++, not to " +
                                       std::string(languageNames[std::to_underlying(language)]));
    };
    if (!isCommonKind && isC == (rule.kind >= RuleKind::Logger))
      report("kind");
    if (isC ? rule.dialect == Dialect::MessageFormat
            : llvm::is_contained({Dialect::Kernel, Dialect::Formatv, Dialect::Numbered},
                                 rule.dialect))
      report("dialect");
    for (const char *key : {"imports", "fields", "key"})
      if (isC && field[key].exists())
        report(key);
    if (isC && llvm::any_of(field["names"].getStrings(), [](llvm::StringRef name) {
          return name.contains('!') ||
                 (name.contains('.') && !name.contains('{') && !name.starts_with('.'));
        }))
      report("names");
  }
}

void readRule(const JsonField &field, const std::map<std::string, const LevelSet *> &levelSets,
              Rule &rule) {
  readEnum(field["kind"], kindNames, rule.kind);
  readEnum(field["dialect"], dialectNames, rule.dialect);
  if (rule.kind == RuleKind::Value)
    rule.flow = LineFlow::Stored;
  readEnum(field["flow"], flowNames, rule.flow);
  rule.format = readArgument(field["format"]);
  rule.plural = readArgument(field["plural"]);
  rule.values = readArgument(field["values"]);
  rule.formatMacro = field["formatMacro"].getString().value_or("");
  rule.prefix = readTemplate(field["prefix"]);
  rule.suffix = readTemplate(field["suffix"]);
  rule.isSpaced = field["spaced"].getBoolean();
  rule.isGrouped = field["grouped"].getBoolean();

  rule.hasFields = field["fields"].getBoolean();
  rule.key = field["key"].getString().value_or("");
  rule.imports = field["imports"].getStrings();

  // A logger without a level leaves that of its messages unchanged.
  rule.level = readLevel(field["level"])
                   .value_or(rule.kind == RuleKind::Value    ? Level::Print
                             : rule.kind == RuleKind::Logger ? Level::Text
                                                             : Level::Info);
  rule.levelArgument = readArgument(field["levelArgument"]);
  rule.isLevelDefault = field["levelIsDefault"].getBoolean() || rule.levelArgument != noArgument;
  if (const auto name = field["levels"].getString()) {
    if (const auto found = levelSets.find(*name); found == levelSets.end())
      field["levels"].reportError("the top-level \"levels\" has no set of this name");
    else if (!field["levelArgument"].exists())
      field["levels"].reportError("needs \"levelArgument\" too");
    else
      rule.levels = found->second;
  }
  for (const JsonField &item : field["category"].getItems())
    rule.category.push_back(readTemplate(item));
  for (const JsonField &item : field["enable"].getItems())
    rule.enable.push_back(readEnableTemplate(item));
  rule.definedIn = field["definedIn"].getStrings();
  rule.definedWith = field["definedWith"].getStrings();
  rule.needsDefinition = field["needsDefinition"].getBoolean();
  rule.ignoresDefinition = field["always"].getBoolean();
}

} // namespace

void readRules(const JsonField &root, RuleOrigin origin, RuleSet &rules) {
  std::map<std::string, const LevelSet *> levelSets;
  root["levels"].forEachMember([&](const std::string &name, const JsonField &field) {
    readLevelSet(field, rules.levelSets.emplace_back());
    levelSets[name] = &rules.levelSets.back();
  });
  readLevelSet(root["formatPrefixes"], rules.formatPrefixes);
  for (const JsonField &field : root["switches"].getItems())
    readFlagFamily(field, rules);
  for (const JsonField &field : root["options"].getItems())
    readOption(field, rules);
  for (const JsonField &field : root["catalogs"].getItems())
    readCatalog(field, rules);

  const std::vector<Language> defaultLanguages = readLanguages(root["languages"], {Language::C});
  for (const JsonField &field : root["rules"].getItems()) {
    const size_t errorCount = field.getErrorCount();
    if (!field.isObject(ruleFields))
      continue;
    Rule rule = {.origin = origin};
    readRule(field, levelSets, rule);
    auto names = readNames(field["names"]);
    const std::vector<Language> languages = readLanguages(field["languages"], defaultLanguages);
    if (origin.kind == OriginKind::Configuration && field.getErrorCount() == errorCount)
      checkLanguageSupport(field, rule, languages);
    if (names.empty() && field.getErrorCount() == errorCount)
      field["names"].reportError("a rule needs at least one name");
    if (field.getErrorCount() > errorCount)
      continue;
    // A user rule overrides the callee's definition, unless it names a definition.
    rule.ignoresDefinition |= origin.kind == OriginKind::Configuration && rule.definedIn.empty() &&
                              rule.definedWith.empty();
    rules.rules.push_back(std::move(rule));
    for (auto &[name, named] : names) {
      named.rule = &rules.rules.back();
      if (named.rule->kind == RuleKind::Event &&
          std::ranges::find(rules.eventPrefixes, name) == rules.eventPrefixes.end())
        rules.eventPrefixes.emplace_back(name);
      for (const Language language : languages)
        rules.getRulesByName(language)[name].push_back(named);
    }
  }
}

std::string describeRule(const Rule &rule) {
  std::string text(kindNames[static_cast<size_t>(rule.kind)]);
  if (rule.kind == RuleKind::Call || rule.kind == RuleKind::Value) {
    text.append(", ").append(dialectNames[static_cast<size_t>(rule.dialect)]).append(" format");
    if (rule.format != noArgument)
      text += " in argument " + std::to_string(rule.format + 1);
  }
  if (rule.levelArgument != noArgument)
    text += ", level in argument " + std::to_string(rule.levelArgument + 1);
  else if (rule.kind < RuleKind::Ignore && rule.kind != RuleKind::Value)
    text.append(", level ").append(getLevelName(rule.level));
  if (!rule.imports.empty())
    text += ", if the file imports " + rule.imports.front();
  if (!rule.definedIn.empty())
    text += ", as defined in " + rule.definedIn.front();
  else if (!rule.definedWith.empty())
    text += ", if defined with " + rule.definedWith.front();
  return text;
}

} // namespace tracelsp
