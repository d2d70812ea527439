// Decides which parts of a log can resolve differently after the sources have changed.
#pragma once

#include "server/lsp/log_hit_index.h"
#include "server/lsp/workspace_snapshot.h"

#include <llvm/ADT/DenseSet.h>

#include <span>
#include <string>
#include <vector>

namespace tracelsp::lsp {

class WorkspaceChange {
public:
  WorkspaceChange(const WorkspaceSnapshot &before, const WorkspaceSnapshot &after);

  /// Returns true if `block` of `log`, which had `hits` before the change, must be resolved again:
  /// it has a hit in an edited function, the words of a new message, or the name of a file whose
  /// lines have moved.
  bool affectsBlock(const protocol::TextDocument &log, size_t block,
                    std::span<const BlockHit> hits) const;

private:
  void compareRoots(const std::string &root, const Snapshot &before, const Snapshot &after);
  /// `before` is null for a new file, and `after` for a deleted one.
  void compareFiles(const std::string &root, const IndexedFile *before, const IndexedFile *after);
  void addNewMessage(const Message &message);

  bool affectsAllBlocks_ = false;
  llvm::DenseSet<StatementId> editedStatements_;
  /// The words of each new message, and the name of each file whose lines have moved.
  std::vector<std::vector<std::string>> wordSets_;
};

} // namespace tracelsp::lsp
