// The content of `.tracelsp.json`. The built-in rules are written in the same schema.
#pragma once

#include "index/model/lint_check.h"
#include "index/model/rule_origin.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

class RuleSet;

/// An error in the configuration file. The entries without errors still apply.
struct ConfigDiagnostic {
  unsigned line = 1; ///< 1-based.
  std::string field; ///< Such as `rules[2].level`. For a syntax error, the last field parsed.
  std::string message;
  /// The token on `line` that has the error, as 0-based UTF-16 columns. The end is exclusive.
  unsigned startColumn = 0;
  unsigned endColumn = 0;

  bool operator==(const ConfigDiagnostic &) const = default;
};

/// The description of a rule under one of its names.
struct RuleSummary {
  std::string name;
  std::string origin;      ///< See `RuleOrigin::toString`.
  std::string description; ///< As in `printf format in argument 2, level error`.
};

struct Config {
  std::shared_ptr<const RuleSet> rules; ///< The user's rules, then the built-in ones. Never null.
  /// The hash of the user's rules. A cached index is valid only for the same hash and build ID.
  uint64_t rulesHash = 0;
  /// Patterns in `.gitignore` syntax, relative to the root. If `include` is not empty, only
  /// matching files are read; `exclude` takes precedence.
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  LintCheckSet lintChecks = defaultLintChecks;
  std::vector<ConfigDiagnostic> problems;
};

/// Parses the configuration file `text`. An empty `text` yields the defaults.
Config parseConfig(std::string_view text);

std::vector<RuleSummary> summarizeRules(const RuleSet &rules);

} // namespace tracelsp
