// The index of one tree, updated in the background from file system events and editor buffers.
#pragma once

#include "index/rules/config.h"
#include "index/store/snapshot.h"
#include "index/support/error.h"

#include <functional>

namespace tracelsp {

struct OmittedPath;

/// Thread-safe.
class LiveIndex {
public:
  /// Called on background threads with no lock held, and never after the destructor returns.
  struct Listener {
    /// Receives the completed and total step counts of a long update. `onChange` follows the last.
    std::function<void(size_t, size_t)> onProgress;
    /// A file changed on disk, or a buffer changed another file's messages. The first call marks
    /// the end of the initial indexing.
    std::function<void()> onChange;
    /// Receives the diagnostics of `.tracelsp.json` after it is first read, and when they change.
    std::function<void(const std::vector<ConfigDiagnostic> &)> onConfig;
    /// A background update threw. The last snapshot stays valid, and the update is retried.
    std::function<void(const Error &)> onError;
  };

  struct Options {
    /// Absolute. If it is empty, the index has only buffers, and their paths are absolute.
    std::string root;
    bool useCache = true;
    unsigned threads = 0;
    size_t maxWatchCount = SIZE_MAX; ///< A tree with more directories is polled.
  };

  /// Starts the initial indexing and returns immediately.
  LiveIndex(Options options, Listener listener);
  /// Cancels the running update.
  ~LiveIndex();

  /// Returns the latest snapshot. Never waits for indexing.
  std::shared_ptr<const Snapshot> getSnapshot() const;
  /// Returns true once the initial indexing has ended.
  bool isReady() const;
  /// Returns the checks that `.tracelsp.json` selects.
  LintCheckSet getLintChecks() const;
  /// Returns the sources that the latest walk of the tree left out, sorted by path.
  std::shared_ptr<const std::vector<OmittedPath>> getOmittedPaths() const;

  /// Overrides the content of `path`, which is relative to the root, and indexes all its functions.
  /// The next `getSnapshot` includes `text`, even during the initial indexing.
  void setBuffer(const std::string &path, std::string text);
  void removeBuffer(const std::string &path);
  /// Schedules a comparison of the tree with the index, as a file system event does.
  void requestRefresh();

private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

} // namespace tracelsp
