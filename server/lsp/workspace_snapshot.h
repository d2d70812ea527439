// The snapshots of all roots at one moment, and the URIs of their files.
#pragma once

#include "index/log/statement_id.h"
#include "index/model/lint_check.h"
#include "index/query/search.h"
#include "index/support/error.h"

#include <map>

namespace tracelsp {
struct OmittedPath;
} // namespace tracelsp

namespace tracelsp::lsp {

/// A file's root and its path in that root's index.
struct RootedPath {
  std::string root; ///< As in `RootSnapshot`.
  std::string path;
  auto operator<=>(const RootedPath &) const = default;
};

using UrisByPath = std::map<std::string, std::string, std::less<>>;

struct RootSnapshot {
  std::string root; ///< As the client names it; empty for the sources outside every root.
  std::shared_ptr<const Snapshot> snapshot;
  std::shared_ptr<const UrisByPath> openUris; ///< The URIs that `getUri` cannot derive from a path.
  LintCheckSet lintChecks = defaultLintChecks;
  std::shared_ptr<const std::vector<OmittedPath>> omittedPaths;

  std::string getUri(std::string_view path) const;
  /// Ignores `omittedPaths`, which every walk of the tree replaces.
  bool operator==(const RootSnapshot &other) const {
    return root == other.root && snapshot == other.snapshot && openUris == other.openUris &&
           lintChecks == other.lintChecks;
  }
};

/// Immutable and cheap to copy. Its messages are valid while it or a copy lives.
class WorkspaceSnapshot {
public:
  WorkspaceSnapshot() : WorkspaceSnapshot(std::vector<RootSnapshot>()) {}
  /// The entry with an empty root, if any, must be the last.
  explicit WorkspaceSnapshot(std::vector<RootSnapshot> roots);

  std::span<const RootSnapshot> getRoots() const { return roots_; }
  /// Returns the files of all roots, to be ranked as one tree.
  const Snapshot &getRootFiles() const { return *rootFiles_; }
  /// Returns the open sources outside every root, or null if there is none.
  const Snapshot *getExternalFiles() const;
  bool hasSeveralRoots() const { return roots_.size() > (getExternalFiles() ? 2 : 1); }
  const IndexedFile *findFile(const RootedPath &path) const;

  // `file` must belong to this snapshot.
  const RootSnapshot &getRoot(const IndexedFile &file) const;
  std::string getUri(const IndexedFile &file) const;
  /// Returns `getRootFiles()` or `getExternalFiles()`, whichever contains `file`.
  const Snapshot &getSnapshotOf(const IndexedFile &file) const;
  std::vector<StatementId> getStatementIds(const IndexedFile &file) const;

  /// Fails with `InvalidParams` for an invalid regular expression.
  Result<SearchResult> searchMessages(const SearchQuery &query) const;

  bool operator==(const WorkspaceSnapshot &other) const { return roots_ == other.roots_; }

private:
  std::vector<RootSnapshot> roots_;
  std::shared_ptr<const Snapshot> allFiles_;
  std::shared_ptr<const Snapshot> rootFiles_;
};

} // namespace tracelsp::lsp
