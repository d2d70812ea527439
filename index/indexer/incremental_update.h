// Builds the next snapshot from the previous one and the changed files. The initial indexing is an
// update of the empty snapshot.
#pragma once

#include "index/store/snapshot.h"

#include <atomic>
#include <functional>
#include <optional>

namespace tracelsp {

class RuleSet;

/// The current content of a file.
struct SourceFile {
  std::string_view text;
  FileStamp stamp;
  SkipReason skip = SkipReason::None;
  bool allFunctions = false; ///< Also index functions without messages, as an open buffer needs.
  /// Gives `text` again later. Without it, the file has no control flow.
  std::shared_ptr<const TextLoader> textLoader;
};

/// Called from several threads concurrently. The result's text may point into `buffer`, which the
/// calling thread reuses. Returns nothing if the file no longer exists.
using SourceReader =
    std::function<std::optional<SourceFile>(const std::string &path, std::string &buffer)>;

struct UpdateOptions {
  unsigned threads = 0; ///< 0 means one for each core.
  /// Called from any worker with the completed and the total step count.
  std::function<void(size_t, size_t)> onProgress;
  const std::atomic<bool> *cancelled = nullptr;
  /// If false, only the changed files are read, and the dependents of a changed definition are
  /// stale.
  bool updateDependents = true;
};

struct FileChanges {
  std::vector<std::string> changed; ///< New or modified paths, in any order.
  std::vector<std::string> removed;
};

/// Indexes the changed files and the dependents of changed definitions. `previous` must have been
/// built with the same `rules`. Returns nothing only if the update was cancelled.
std::optional<Snapshot> updateSnapshot(const Snapshot &previous, FileChanges changes,
                                       const RuleSet &rules, const SourceReader &readSource,
                                       const UpdateOptions &options = {});

} // namespace tracelsp
