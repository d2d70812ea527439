// The documents that the client has open. Each open source is an overlay on its root's index.
#pragma once

#include "protocol/notifications.h"
#include "server/lsp/log_hit_index.h"
#include "server/lsp/requested_document.h"
#include "server/lsp/workspace_folders.h"

#include <map>
#include <set>

namespace tracelsp::lsp {

class DocumentStore {
public:
  DocumentStore(WorkspaceFolders &roots, protocol::LineEndings lineEndings)
      : roots_(roots), lineEndings_(lineEndings) {}

  void openDocument(const protocol::DidOpenParams &params);
  /// Fails if the document is not open.
  Result<> changeDocument(const protocol::DidChangeParams &params);
  void closeDocument(std::string_view uri);

  /// Passes the edited sources to the index. Batching the edits scans each source only once.
  void updateOverlays();
  /// Call before the roots change. `updateOverlays` then assigns each source to its new root.
  void removeOverlays();

  RequestedDocument findDocument(std::string_view uri) const;
  /// Returns the current snapshot and sets `document.file`. A source that is not open is read from
  /// disk if the index does not contain it or has no function at `functionPosition`.
  WorkspaceSnapshot getSnapshotFor(RequestedDocument &document,
                                   std::optional<Position> functionPosition);
  /// Returns the URI and the index path of each open source.
  std::vector<std::pair<std::string, RootedPath>> getOverlayPaths() const;
  std::vector<OpenLog> getLogs() const;
  std::vector<RequestedDocument> getConfigDocuments() const;

private:
  struct OpenDocument {
    std::string uri;
    DocumentKind kind = DocumentKind::Other;
    protocol::TextDocument text;
    std::optional<RootedPath> overlayPath;
  };

  WorkspaceFolders &roots_;
  protocol::LineEndings lineEndings_;
  std::map<std::string, OpenDocument> documents_; ///< By `getDocumentKey`.
  // Subsets of the keys of `documents_`, so that no event visits every document.
  std::map<DocumentKind, std::set<std::string>> keysByKind_ = {{DocumentKind::Log, {}},
                                                               {DocumentKind::Config, {}}};
  std::set<std::string> staleSourceKeys_;
  /// Through a symbolic link, one file may be open under several URIs.
  std::map<RootedPath, std::set<std::string>> keysByOverlayPath_;
};

} // namespace tracelsp::lsp
