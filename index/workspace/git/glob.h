// Git's wildcard syntax. Matching takes O(glob length * path length) time.
//
// LLVM's `GlobPattern` has different semantics: its `*` and `?` match `/`, `a/**/b` does not match
// `a/b`, and it has no named classes such as `[[:digit:]]`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

/// Returns true if `name`, which has no slash, matches `glob`. The syntax is `*`, `?`, `[a-z]`,
/// `[[:digit:]]` and `\`.
bool matchesName(std::string_view glob, std::string_view name);

/// A glob for a whole path, in which `**` matches any number of components.
class PathGlob {
public:
  explicit PathGlob(std::string_view glob);
  bool matchesPath(std::string_view path) const;

private:
  std::vector<std::string> components_;
};

} // namespace tracelsp
