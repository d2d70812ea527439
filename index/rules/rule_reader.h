// Parses the rules of one configuration file, and formats their descriptions.
#pragma once

#include "index/rules/json_field.h"
#include "index/rules/rule.h"

namespace tracelsp {

/// The accepted keys of each kind of object. tracelsp.schema.json declares the same keys.
inline constexpr auto topLevelFields = std::to_array<std::string_view>(
    {"$schema", "include", "exclude", "rules", "languages", "levels", "formatPrefixes", "switches",
     "options", "catalogs", "lint"});
inline constexpr auto ruleFields =
    std::to_array<std::string_view>({"names",           "kind",
                                     "dialect",         "format",
                                     "plural",          "values",
                                     "formatMacro",     "prefix",
                                     "suffix",          "flow",
                                     "spaced",          "grouped",
                                     "level",           "levelArgument",
                                     "levels",          "levelIsDefault",
                                     "category",        "enable",
                                     "definedIn",       "definedWith",
                                     "needsDefinition", "always",
                                     "languages",       "imports",
                                     "fields",          "key"});
inline constexpr auto levelConstantFields =
    std::to_array<std::string_view>({"level", "enable", "continues"});
inline constexpr auto catalogFields =
    std::to_array<std::string_view>({"files", "dialect", "level"});
inline constexpr auto flagFamilyFields =
    std::to_array<std::string_view>({"prefix", "enable", "names", "includes", "macro"});
inline constexpr auto optionFields =
    std::to_array<std::string_view>({"prefix", "merge", "separator", "values", "all", "inFile"});

/// Adds the rules, level sets, flag families and options of `root` to `rules`. An entry with an
/// error is omitted entirely, because a partial rule would produce wrong messages.
void readRules(const JsonField &root, RuleOrigin origin, RuleSet &rules);

/// Returns a description such as `call, printf format in argument 2, level error`.
std::string describeRule(const Rule &rule);

} // namespace tracelsp
