// Evaluates git's ignore rules for the entries of one directory.
//
// Git is never run, because a repository's configuration can make it execute a program. libgit2 is
// four times slower on a large tree, links TLS, SSH and Kerberos libraries, and disagrees with git
// on a negated pattern in a nested `.gitignore`.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

/// Cheap to copy; copies may be used on different threads. All paths are absolute. The default
/// scope is outside any repository and ignores nothing. An `inputPaths` parameter receives the
/// paths of the files that the result depends on.
class IgnoreScope {
public:
  /// Returns the scope that `directory` inherits from its ancestors. If they ignore `directory`, it
  /// is treated as a separate tree outside their repository.
  static IgnoreScope fromAncestors(const std::string &directory,
                                   std::vector<std::string> &inputPaths);

  bool isInRepository() const { return repository_ != nullptr; }

  /// Returns true if `directory` is a linked worktree of the checkout that this scope is in.
  bool isOtherWorktree(const std::string &directory) const;
  /// Returns true if this scope's repository, nested in that of `outer`, is a clone or a copy of
  /// it: it is no submodule, `outer` tracks most of its sources under the same paths, and either
  /// one of those is identical or the two repositories have a common origin.
  bool isCloneOf(const IgnoreScope &outer,
                 llvm::function_ref<bool(std::string_view path)> isSource) const;
  /// Returns true if `path`, or a file below it, is in git's index. The scope is in a repository.
  bool isTracked(std::string_view path) const;

  /// Call this if `directory` has a `.git`. A checkout, worktree or submodule inherits no rules; a
  /// `.git` that is no repository changes nothing.
  void enterRepository(const std::string &directory, std::vector<std::string> &inputPaths);
  /// Call this if `directory` has a `.gitignore`.
  void readIgnoreFile(const std::string &directory);

  /// Returns true if `path`, an entry of this scope's directory, matches an ignore pattern and
  /// neither it nor any file below it is tracked.
  bool isIgnored(std::string_view path, bool isDirectory) const;
  /// Returns the scope of the subdirectory at `path`, which is not ignored.
  IgnoreScope getChildScope(std::string_view path) const;

private:
  class Repository;
  struct PatternFile;

  void pushPatternFile(const std::string &path, const std::string &baseDirectory);
  bool matchesPatterns(std::string_view path, bool isDirectory) const;

  std::shared_ptr<const Repository> repository_;
  std::shared_ptr<const PatternFile> innermostFile_;
  bool isTrackedOnly_ = false; ///< True in a directory that matches a pattern.
};

/// Returns true if `directory` is the top level of a checkout, a worktree or a submodule: its
/// git directory has a `HEAD`.
bool isRepository(const std::string &directory);

} // namespace tracelsp
