// One version of the whole index. Immutable and cheap to copy, so any thread may read it while a
// writer builds the next version.
#pragma once

#include "index/store/location_messages.h"
#include "index/store/segment.h"

namespace tracelsp {

/// A segment without the files that were changed or removed after it was built.
struct Layer {
  std::shared_ptr<const Segment> segment;
  std::vector<bool> hidden; ///< Indexed by file; may be empty if no file is hidden.
  uint32_t rootIndex = 0;   ///< See `Snapshot::combineRoots`.

  bool isVisible(uint32_t file) const { return hidden.empty() || !hidden[file]; }
};

class Snapshot {
public:
  Snapshot() = default;
  /// Oldest and largest first. Each path is visible in at most one layer.
  explicit Snapshot(std::vector<Layer> layers) : layers_(std::move(layers)) {}

  /// Returns a snapshot that shares the layers of all `roots`, so that queries and the resolver
  /// rank them as one tree. A file's root index is the index of its snapshot in `roots`. Equal
  /// paths may occur in different roots. The result is read-only: do not call `withChanges` on it.
  static Snapshot combineRoots(std::span<const Snapshot> roots);

  /// Ordered by root. Within a root, each layer is several times larger than the next, so their
  /// count is logarithmic. Query results must not depend on how files are distributed over layers.
  std::span<const Layer> getLayers() const { return layers_; }

  const IndexedFile *find(std::string_view path, uint32_t rootIndex = 0) const;
  /// `file` must be the file of a message from this snapshot, or one of `getFiles()`.
  uint32_t getRootIndex(const IndexedFile &file) const;
  /// Returns a message that stands for `line` of `file` in `function`; see `LocationMessages`. It
  /// is valid while this snapshot or a copy of it lives.
  Message getLocationMessage(const IndexedFile &file, uint32_t line,
                             std::string_view function) const {
    return locationMessages_->intern(file, {line, 1}, function);
  }
  /// Sorted by root index, then by path.
  std::vector<const IndexedFile *> getFiles() const;

  /// Returns this snapshot with the files of `added`, which may be null, and without the paths in
  /// `removed`. Merges small layers.
  Snapshot withChanges(std::shared_ptr<const Segment> added, std::span<const std::string> removed,
                       unsigned threads) const;

private:
  std::vector<Layer> layers_;
  std::shared_ptr<LocationMessages> locationMessages_ = std::make_shared<LocationMessages>();
};

} // namespace tracelsp
