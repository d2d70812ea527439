// The live indexes: one for each workspace folder that is not inside another, and one without a
// root for the open sources outside all of them.
#pragma once

#include "index/rules/config.h"
#include "server/lsp/serve.h"
#include "server/lsp/workspace_snapshot.h"

#include <functional>

namespace tracelsp::lsp {

struct IndexEvents {
  bool hasChanged = false;                 ///< A file on disk or the set of roots changed.
  std::optional<unsigned> progressPercent; ///< Present while any root is being indexed.
  /// For each root whose configuration diagnostics changed: the root and the new diagnostics.
  std::vector<std::pair<std::string, std::vector<ConfigDiagnostic>>> configDiagnostics;
  std::vector<Error> errors;
};

/// Used only on the event loop's thread.
class WorkspaceFolders {
public:
  /// Background threads call `wakeEventLoop` when `takeEvents` has something new.
  WorkspaceFolders(ServeOptions options, std::function<void()> wakeEventLoop);
  ~WorkspaceFolders();

  /// Keeps the index of each root that remains.
  void setRoots(const std::vector<std::string> &roots);
  /// Returns true if a root's real path has changed since `setRoots`. inotify does not report that.
  bool hasRetargetedSymlink() const;
  /// Returns true once every root has been indexed.
  bool isReady() const;
  WorkspaceSnapshot getSnapshot() const;
  IndexEvents takeEvents();

  RootedPath getRootedPath(std::string_view uri) const;
  void setOverlay(const RootedPath &path, const std::string &uri, std::string text);
  void removeOverlay(const RootedPath &path);
  /// Reports that the file or directory `uri` may have changed on disk.
  void requestRefresh(std::string_view uri);

private:
  class LiveRoot;

  LiveRoot &getLiveRoot(const RootedPath &path);

  ServeOptions options_;
  std::function<void()> wakeEventLoop_;
  std::vector<std::unique_ptr<LiveRoot>> roots_;
  std::unique_ptr<LiveRoot> externalFiles_;
  IndexEvents events_; ///< Caused by `setRoots`.
};

} // namespace tracelsp::lsp
