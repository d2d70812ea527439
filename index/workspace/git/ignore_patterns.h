// A list of patterns in the syntax of gitignore(5).
#pragma once

#include "index/workspace/git/glob.h"

#include <array>
#include <cstdint>
#include <optional>

namespace tracelsp {

class IgnorePatterns {
public:
  /// Adds each line of `text`. A later pattern takes precedence over an earlier one.
  void addLines(std::string_view text);
  bool empty() const { return patterns_.empty(); }

  /// Returns nothing if no pattern matches `path` itself, and otherwise false if the last matching
  /// pattern starts with `!`. `path` is relative to the directory that the patterns apply to.
  std::optional<bool> matchPath(std::string_view path, bool isDirectory) const;

private:
  struct IgnorePattern {
    std::string nameGlob;             ///< Matches a name at any depth; unused with `pathGlob`.
    std::optional<PathGlob> pathGlob; ///< Set if the pattern is anchored.
    std::string requiredLiteral;      ///< A prefilter: every matching path contains it.
    bool isNegated = false;
    bool isDirectoryOnly = false;
  };

  void addPattern(std::string_view line);

  std::vector<IgnorePattern> patterns_;
  /// Pattern indices, hashed by the literal last byte, which excludes most patterns for most paths.
  std::array<std::vector<uint32_t>, 32> indicesByLastByte_;
  std::vector<uint32_t> indicesEndingInWildcard_;
};

} // namespace tracelsp
