// Waits until a tree may have changed. It does not report which file: a directory walk determines
// that, so lost or coalesced events are harmless.
#pragma once

#include "index/workspace/listing.h"

#include <chrono>
#include <memory>

namespace tracelsp {

/// Not thread-safe, except for `wakeUp`.
class FileWatcher {
public:
  /// `maxWatchCount` lowers the system's limit on the number of watches.
  explicit FileWatcher(std::string root, size_t maxWatchCount = SIZE_MAX);
  ~FileWatcher();

  /// Replaces the watches with those for the inputs of `listing`. Returns true if a watch was
  /// added, in which case a change since the walk may have been missed.
  bool updateWatches(const Listing &listing);
  /// Returns false if the tree must be polled: the watch limit is reached, or a directory is on a
  /// file system whose changes inotify may not see.
  bool isComplete() const;

  /// Returns after an event, a `wakeUp` or `timeout`. The result is true if an event is relevant to
  /// the index.
  bool waitForChange(std::chrono::milliseconds timeout);
  /// Ends the current or the next `waitForChange`.
  void wakeUp();

private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

} // namespace tracelsp
