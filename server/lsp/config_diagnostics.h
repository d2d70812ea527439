// Publishes the errors of each `.tracelsp.json`: those of its open document if there is one, else
// those of the file on disk. Only the file on disk configures the index.
#pragma once

#include "index/rules/config.h"
#include "protocol/connection.h"
#include "server/lsp/requested_document.h"

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tracelsp::lsp {

class ConfigDiagnosticPublisher {
public:
  void setDiskDiagnostics(const std::string &root, std::vector<ConfigDiagnostic> diagnostics);
  /// Sends a notification for each file whose diagnostics differ from the last ones sent.
  void publishChanges(protocol::Connection &connection,
                      std::span<const RequestedDocument> openDocuments);

private:
  struct ConfigFile {
    std::string uri;
    std::optional<std::string> openText;
    std::vector<ConfigDiagnostic> openDiagnostics;
    std::vector<ConfigDiagnostic> diskDiagnostics;
    std::vector<ConfigDiagnostic> publishedDiagnostics;
  };

  std::map<std::string, ConfigFile> files_; ///< By `getDocumentKey`.
};

} // namespace tracelsp::lsp
