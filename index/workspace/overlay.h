// Applies an editor's unsaved buffers on top of the on-disk index.
//
// An edit is visible in its own file immediately. Its effect on dependent files, such as the
// callers of an edited wrapper, is visible after the next `applyPendingEdits`.
#pragma once

#include "index/indexer/incremental_update.h"

#include <map>
#include <mutex>

namespace tracelsp {

/// Thread-safe, except that only one thread may call `applyPendingEdits`.
class Overlay {
public:
  /// The on-disk index, and the rules that it was built with.
  struct DiskIndex {
    Snapshot snapshot;
    std::shared_ptr<const RuleSet> rules;
  };

  Overlay(std::string root, std::shared_ptr<const RuleSet> rules);

  /// Without `text`, `path` reverts to its on-disk content.
  void setBuffer(const std::string &path, std::optional<std::string> text);
  std::shared_ptr<const Snapshot> getSnapshot();

  /// Reindexes the dependents of the buffers, on top of `newDiskIndex` if it is given. Returns true
  /// if a file other than a buffer may have changed.
  bool applyPendingEdits(std::optional<DiskIndex> newDiskIndex, const UpdateOptions &options);

private:
  struct EditorBuffer {
    std::shared_ptr<const std::string> text; ///< Null after the buffer is closed.
    uint64_t version = 0;
  };
  using BufferMap = std::map<std::string, EditorBuffer>;

  /// A snapshot that includes every edit up to `version`.
  struct VersionedSnapshot {
    std::shared_ptr<const Snapshot> snapshot;
    uint64_t version = 0;
  };

  /// Returns `previous` updated with the `buffers` that are newer than it. Sets `hasReadDisk` if a
  /// file that is not a buffer was read.
  std::optional<Snapshot> applyBuffers(const VersionedSnapshot &previous, const BufferMap &buffers,
                                       const DiskIndex &diskIndex, const UpdateOptions &options,
                                       std::atomic<bool> &hasReadDisk) const;

  const std::string root_;
  VersionedSnapshot consistent_; ///< Dependents are up to date. Used by `applyPendingEdits` only.

  std::mutex mutex_;
  std::shared_ptr<const DiskIndex> diskIndex_;
  BufferMap buffers_;
  uint64_t version_ = 0;
  VersionedSnapshot published_;
};

} // namespace tracelsp
