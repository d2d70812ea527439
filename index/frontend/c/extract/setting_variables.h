// Finds the variables of one file that a user sets: options, parameters and environment variables.
#pragma once

#include "index/frontend/c/scan/lexer.h"
#include "index/frontend/c/scan/scanned_code.h"
#include "index/rules/rule.h"

#include <map>
#include <optional>
#include <utility>

namespace tracelsp {

/// The call that gives a variable its value, such as `getenv("TRACE")` or `opt("trace", ...)`.
struct SettingDeclaration {
  const Rule *rule = nullptr;
  std::vector<Token> call; ///< A name, then its arguments in parentheses.
};

/// Searches the statements of the file on the first lookup. `rules` and `code` must outlive this.
class SettingVariables {
public:
  SettingVariables(const RuleSet &rules, const ScannedCode &code) : rules_(rules), code_(code) {}

  /// Selects the function whose local variables are in scope, or `noFunction`.
  void beginFunction(uint32_t function) { function_ = function; }
  /// Returns null if no `setting` or `condition` rule describes where `variable` comes from.
  const SettingDeclaration *findDeclaration(std::string_view variable);

private:
  void addDeclaration(Tokens statement, uint32_t function);

  const RuleSet &rules_;
  const ScannedCode &code_;
  uint32_t function_ = noFunction;
  /// By the function that declares the variable, or `noFunction`, and its name.
  std::optional<std::map<std::pair<uint32_t, std::string_view>, SettingDeclaration>> declarations_;
};

} // namespace tracelsp
