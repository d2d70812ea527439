#include "index/rules/config.h"

#include "index/rules/rule_reader.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <tuple>

namespace tracelsp {
namespace {

struct BuiltInFamily {
  std::string_view name;
  std::string_view rules;
};

constexpr auto builtInFamilies = std::to_array<BuiltInFamily>({
#include "built_in_rules.inc"
});

/// Appends the patterns in `field`. A leading `./` and `{a,b}` silently match nothing in
/// `.gitignore` syntax, so the first is converted and the second is reported.
void readPatterns(const JsonField &field, std::vector<std::string> &patterns) {
  for (const JsonField &item : field.getItems()) {
    std::optional<std::string> pattern = item.getString();
    if (!pattern)
      continue;
    if (const size_t start = pattern->starts_with('!') ? 1 : 0; pattern->find("./") == start)
      pattern->erase(start, 1);
    if (llvm::StringRef(*pattern).split('{').second.split(',').second.contains('}'))
      item.reportError("a pattern has no {a,b}; list each one");
    else
      patterns.push_back(std::move(*pattern));
  }
}

void readLintChecks(const JsonField &field, LintCheckSet &checks) {
  if (!field.exists() || !field.isObject(lintCheckNames))
    return;
  for (size_t index = 0; index < checks.size(); ++index) {
    const JsonField setting = field[std::string(lintCheckNames[index])];
    const size_t errorCount = setting.getErrorCount();
    const bool isEnabled = setting.getBoolean();
    if (setting.exists() && setting.getErrorCount() == errorCount)
      checks[index] = isEnabled;
  }
}

void readConfigText(std::string_view text, RuleOrigin origin, RuleSet &rules, Config &config) {
  JsonDocument document(text);
  if (origin.kind == OriginKind::Configuration)
    document.reportDuplicateKeys();
  if (const JsonField root = document.getRoot(); root.isObject(topLevelFields)) {
    readPatterns(root["include"], config.include);
    readPatterns(root["exclude"], config.exclude);
    readLintChecks(root["lint"], config.lintChecks);
    readRules(root, origin, rules);
  }
  std::ranges::stable_sort(document.diagnostics, {}, &ConfigDiagnostic::line);
  config.problems.append_range(document.diagnostics);
}

} // namespace

Config parseConfig(std::string_view text) {
  Config config;
  auto rules = std::make_shared<RuleSet>();
  if (!llvm::StringRef(text).trim().empty())
    readConfigText(text, {OriginKind::Configuration}, *rules, config);
  if (!rules->rules.empty() || !rules->flagFamilies.empty() || !rules->options.empty() ||
      !rules->catalogs.empty() || !rules->formatPrefixes.empty())
    config.rulesHash = llvm::xxh3_64bits(llvm::arrayRefFromStringRef(text));
  for (const BuiltInFamily &family : builtInFamilies)
    readConfigText(family.rules, {OriginKind::BuiltIn, family.name}, *rules, config);

  // User rules come first, then built-in rules that require a definition or a scope.
  const auto rank = [](const NamedRule &named) {
    return std::tuple(named.rule->origin.kind != OriginKind::Configuration,
                      named.rule->ignoresDefinition, named.scope.empty());
  };
  for (size_t language = 0; language < languageNames.size(); ++language)
    for (auto &entry : rules->getRulesByName(static_cast<Language>(language)))
      if (entry.second.size() > 1)
        std::ranges::stable_sort(entry.second, {}, rank);
  std::ranges::stable_partition(rules->flagFamilies, [](const FlagFamily &family) {
    return !family.names.empty() || !family.includes.empty();
  });
  config.rules = std::move(rules);
  return config;
}

std::vector<RuleSummary> summarizeRules(const RuleSet &rules) {
  std::vector<RuleSummary> summaries;
  for (size_t language = 0; language < languageNames.size(); ++language)
    for (const auto &entry : rules.getRulesByName(static_cast<Language>(language))) {
      const char *separator = static_cast<Language>(language) <= Language::Rust ? "::" : ".";
      for (const NamedRule &named : entry.second) {
        const std::string spelling = (named.isMember        ? ", as a method"
                                      : named.scope.empty() ? ""
                                                            : ", after " + named.scope + separator);
        summaries.push_back({entry.first().str(), named.rule->origin.toString(),
                             describeRule(*named.rule) + spelling});
      }
    }
  std::ranges::stable_sort(summaries, {}, &RuleSummary::name);
  return summaries;
}

} // namespace tracelsp
