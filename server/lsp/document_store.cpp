#include "server/lsp/document_store.h"

#include "index/query/position_lookup.h"
#include "protocol/rpc_error.h"
#include "protocol/uri.h"

#include <ranges>
#include <utility>

namespace tracelsp::lsp {

using protocol::getDocumentKey;

void DocumentStore::openDocument(const protocol::DidOpenParams &params) {
  closeDocument(params.uri);
  const std::string key = getDocumentKey(params.uri);
  const DocumentKind kind = getDocumentKind(params.uri, params.languageId);
  documents_[key] = {params.uri, kind, protocol::TextDocument(params.text, lineEndings_)};
  keysByKind_[kind].insert(key);
  if (kind == DocumentKind::Source)
    staleSourceKeys_.insert(key);
}

Result<> DocumentStore::changeDocument(const protocol::DidChangeParams &params) {
  const auto entry = documents_.find(getDocumentKey(params.textDocument.uri));
  if (entry == documents_.end())
    return protocol::makeRpcError(protocol::RpcErrorCode::InvalidParams,
                                  params.textDocument.uri + " is not open");
  OpenDocument &document = entry->second;
  for (const protocol::ContentChange &change : params.contentChanges) {
    if (change.range)
      document.text.replace(*change.range, change.text);
    else
      document.text = protocol::TextDocument(change.text, lineEndings_);
  }
  if (document.kind == DocumentKind::Source)
    staleSourceKeys_.insert(entry->first);
  return {};
}

void DocumentStore::closeDocument(std::string_view uri) {
  const auto closed = documents_.extract(getDocumentKey(uri));
  if (!closed)
    return;
  keysByKind_[closed.mapped().kind].erase(closed.key());
  staleSourceKeys_.erase(closed.key());
  const std::optional<RootedPath> &path = closed.mapped().overlayPath;
  if (!path)
    return;
  roots_.removeOverlay(*path);
  std::set<std::string> &otherKeys = keysByOverlayPath_[*path];
  otherKeys.erase(closed.key());
  staleSourceKeys_.insert_range(otherKeys);
  if (otherKeys.empty())
    keysByOverlayPath_.erase(*path);
}

void DocumentStore::updateOverlays() {
  for (const std::string &key : std::exchange(staleSourceKeys_, {})) {
    OpenDocument &document = documents_.at(key);
    if (!document.overlayPath) {
      document.overlayPath = roots_.getRootedPath(document.uri);
      keysByOverlayPath_[*document.overlayPath].insert(key);
    }
    roots_.setOverlay(*document.overlayPath, document.uri, document.text.getText());
  }
}

void DocumentStore::removeOverlays() {
  for (const auto &[path, keys] : std::exchange(keysByOverlayPath_, {})) {
    roots_.removeOverlay(path);
    for (const std::string &key : keys)
      documents_.at(key).overlayPath.reset();
  }
  staleSourceKeys_ = keysByKind_[DocumentKind::Source];
}

RequestedDocument DocumentStore::findDocument(std::string_view uri) const {
  const auto entry = documents_.find(getDocumentKey(uri));
  if (entry == documents_.end())
    return {std::string(uri), getDocumentKind(uri, {})};
  return {entry->second.uri, entry->second.kind, entry->second.text};
}

WorkspaceSnapshot DocumentStore::getSnapshotFor(RequestedDocument &document,
                                                std::optional<Position> functionPosition) {
  WorkspaceSnapshot snapshot = roots_.getSnapshot();
  if (document.kind == DocumentKind::Other) {
    // A catalog is served as it is saved. A log may have a catalog's name, but has no entries.
    const IndexedFile *catalog = snapshot.findFile(roots_.getRootedPath(document.uri));
    if (catalog != nullptr && !catalog->getMessages().empty()) {
      document.kind = DocumentKind::Source;
      document.file = catalog;
    }
    return snapshot;
  }
  if (document.kind != DocumentKind::Source)
    return snapshot;
  const auto entry = documents_.find(getDocumentKey(document.uri));
  const RootedPath path = entry != documents_.end() && entry->second.overlayPath
                              ? *entry->second.overlayPath
                              : roots_.getRootedPath(document.uri);
  document.file = snapshot.findFile(path);
  if ((document.file && (!functionPosition || findFunctionAt(*document.file, *functionPosition))) ||
      keysByOverlayPath_.contains(path))
    return snapshot;
  if (Result<std::string> text = readDocument(document.uri, document.kind)) {
    roots_.setOverlay(path, document.uri, std::move(*text));
    snapshot = roots_.getSnapshot();
    roots_.removeOverlay(path);
    document.file = snapshot.findFile(path);
  }
  return snapshot;
}

std::vector<std::pair<std::string, RootedPath>> DocumentStore::getOverlayPaths() const {
  std::vector<std::pair<std::string, RootedPath>> paths;
  for (const OpenDocument &document : std::views::values(documents_))
    if (document.overlayPath)
      paths.emplace_back(document.uri, *document.overlayPath);
  return paths;
}

std::vector<OpenLog> DocumentStore::getLogs() const {
  std::vector<OpenLog> logs;
  for (const std::string &key : keysByKind_.at(DocumentKind::Log))
    logs.push_back({documents_.at(key).uri, documents_.at(key).text});
  return logs;
}

std::vector<RequestedDocument> DocumentStore::getConfigDocuments() const {
  std::vector<RequestedDocument> configDocuments;
  for (const std::string &key : keysByKind_.at(DocumentKind::Config))
    configDocuments.push_back(
        {documents_.at(key).uri, DocumentKind::Config, documents_.at(key).text});
  return configDocuments;
}

} // namespace tracelsp::lsp
