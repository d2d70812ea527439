// The syntax of git's configuration files; see git-config(1).
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

struct GitVariable {
  std::string section;              ///< Lower case.
  std::string subsection;           ///< Case-sensitive; may be empty.
  std::string name;                 ///< Lower case.
  std::optional<std::string> value; ///< A variable without a value is a Boolean that is true.
};

/// Returns the variables in file order. Lines with a syntax error are skipped.
std::vector<GitVariable> parseGitConfig(std::string_view text);

} // namespace tracelsp
