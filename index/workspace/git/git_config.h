// Reads the git configuration variables that determine which files are ignored. No program that the
// configuration names is run.
#pragma once

#include <string>
#include <vector>

namespace tracelsp {

struct GitConfig {
  std::string excludesFile; ///< `core.excludesFile`.
  bool ignoresCase = false; ///< `core.ignoreCase`.
  size_t hashSize = 20;     ///< In bytes, from `extensions.objectFormat`.
  std::vector<std::string> remoteUrls;
  /// Every file that was read, or would have been if it existed.
  std::vector<std::string> inputPaths;
};

/// Reads the system, global, repository and worktree configuration, and then the variables that
/// `GIT_CONFIG_COUNT` counts. Follows `include`, and `includeIf` with a `gitdir:`, `gitdir/i:` or
/// `onbranch:` condition. `commonDirectory` differs from `gitDirectory` in a linked worktree.
GitConfig readGitConfig(const std::string &gitDirectory, const std::string &commonDirectory);

} // namespace tracelsp
