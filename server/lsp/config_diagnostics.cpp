#include "server/lsp/config_diagnostics.h"

#include "index/support/file.h"
#include "protocol/uri.h"
#include "server/lsp/to_protocol.h"

#include <set>
#include <utility>

namespace tracelsp::lsp {

void ConfigDiagnosticPublisher::setDiskDiagnostics(const std::string &root,
                                                   std::vector<ConfigDiagnostic> diagnostics) {
  const std::string uri = protocol::convertPathToUri(joinPath(root, configFileName));
  ConfigFile &file = files_.try_emplace(protocol::getDocumentKey(uri), uri).first->second;
  file.diskDiagnostics = std::move(diagnostics);
}

void ConfigDiagnosticPublisher::publishChanges(protocol::Connection &connection,
                                               std::span<const RequestedDocument> openDocuments) {
  std::set<const ConfigFile *> openFiles;
  for (const RequestedDocument &document : openDocuments) {
    ConfigFile &file = files_[protocol::getDocumentKey(document.uri)];
    file.uri = document.uri;
    openFiles.insert(&file);
    if (std::string text = document.text->getText(); text != file.openText) {
      file.openDiagnostics = parseConfig(text).problems;
      file.openText = std::move(text);
    }
  }
  for (auto &[key, file] : files_) {
    const std::vector<ConfigDiagnostic> &diagnostics =
        openFiles.contains(&file) ? file.openDiagnostics : file.diskDiagnostics;
    if (diagnostics == file.publishedDiagnostics)
      continue;
    file.publishedDiagnostics = diagnostics;
    connection.sendNotification("textDocument/publishDiagnostics",
                                toPublishDiagnosticsParams(file.uri, diagnostics));
  }
}

} // namespace tracelsp::lsp
