#include "server/lsp/workspace_snapshot.h"

#include "index/support/file.h"
#include "protocol/rpc_error.h"
#include "protocol/uri.h"

#include <algorithm>

namespace tracelsp::lsp {

WorkspaceSnapshot::WorkspaceSnapshot(std::vector<RootSnapshot> roots) : roots_(std::move(roots)) {
  std::vector<Snapshot> snapshots;
  for (const RootSnapshot &root : roots_)
    snapshots.push_back(*root.snapshot);
  allFiles_ = std::make_shared<const Snapshot>(Snapshot::combineRoots(snapshots));
  rootFiles_ = getExternalFiles() ? std::make_shared<const Snapshot>(Snapshot::combineRoots(
                                        std::span(snapshots).first(snapshots.size() - 1)))
                                  : allFiles_;
}

const Snapshot *WorkspaceSnapshot::getExternalFiles() const {
  return !roots_.empty() && roots_.back().root.empty() ? roots_.back().snapshot.get() : nullptr;
}

const Snapshot &WorkspaceSnapshot::getSnapshotOf(const IndexedFile &file) const {
  return getRoot(file).root.empty() ? *getExternalFiles() : *rootFiles_;
}

const IndexedFile *WorkspaceSnapshot::findFile(const RootedPath &path) const {
  const auto root = std::ranges::find(roots_, path.root, &RootSnapshot::root);
  return root != roots_.end() ? root->snapshot->find(path.path) : nullptr;
}

const RootSnapshot &WorkspaceSnapshot::getRoot(const IndexedFile &file) const {
  return roots_[allFiles_->getRootIndex(file)];
}

std::string RootSnapshot::getUri(std::string_view path) const {
  if (const auto entry = openUris->find(path); entry != openUris->end())
    return entry->second;
  return protocol::convertPathToUri(joinPath(root, path));
}

std::string WorkspaceSnapshot::getUri(const IndexedFile &file) const {
  return getRoot(file).getUri(file.path);
}

std::vector<StatementId> WorkspaceSnapshot::getStatementIds(const IndexedFile &file) const {
  return computeStatementIds(getRoot(file).root, file);
}

Result<SearchResult> WorkspaceSnapshot::searchMessages(const SearchQuery &query) const {
  Result<SearchResult> result = search(*allFiles_, query);
  if (!result)
    return protocol::makeRpcError(protocol::RpcErrorCode::InvalidParams, result.error().toString());
  return std::move(*result);
}

} // namespace tracelsp::lsp
