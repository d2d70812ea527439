// The indexes of all the roots of a command, ranked as one tree.
#pragma once

#include "server/cli/loaded_index.h"
#include "server/render/message_json.h"

#include <span>
#include <vector>

namespace tracelsp::cli {

struct IndexedRoot {
  RootDirectory directory;
  const LoadedIndex *index = nullptr;
};

class IndexSet {
public:
  /// Loads the index of each of `roots`. A file in nested roots belongs to the innermost.
  IndexSet(std::span<const RootDirectory> roots, const ParsedArguments &arguments);
  IndexSet(const IndexSet &) = delete;
  IndexSet &operator=(const IndexSet &) = delete;

  std::span<const IndexedRoot> getRoots() const { return roots_; }
  const Snapshot &getSnapshot() const { return snapshot_; }

  // `file` must belong to `getSnapshot()`.
  const IndexedRoot &getRoot(const IndexedFile &file) const;
  std::string getDisplayPath(const IndexedFile &file) const;

  /// Returns extensions that write `label`, and `root` if there are several. They refer to this
  /// object.
  JsonExtensions makeJsonExtensions() const;

private:
  std::vector<IndexedRoot> roots_;
  Snapshot snapshot_;
};

} // namespace tracelsp::cli
