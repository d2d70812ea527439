// Publishes the lint reports of the open sources as diagnostics.
#pragma once

#include "index/lint/lint_report.h"
#include "protocol/connection.h"
#include "protocol/notifications.h"
#include "server/lsp/document_store.h"

#include <chrono>
#include <map>
#include <string>
#include <vector>

namespace tracelsp::lsp {

/// Returns the reports of the checks that the root of `file` selects.
std::vector<LintReport> lintDocument(const WorkspaceSnapshot &workspace, const IndexedFile &file);

protocol::Diagnostic toDiagnostic(const LintReport &report);

class LintDiagnosticPublisher {
public:
  /// Sends a notification for each document whose diagnostics differ from the last ones sent. Does
  /// nothing shortly after the previous run, so that a burst of keystrokes costs few scans.
  void publishChanges(protocol::Connection &connection, const WorkspaceFolders &roots,
                      const DocumentStore &documents);

private:
  using Clock = std::chrono::steady_clock;

  WorkspaceSnapshot lintedWorkspace_;
  std::map<std::string, std::vector<protocol::Diagnostic>> published_; ///< By URI; none is empty.
  Clock::time_point nextRunTime_;
};

} // namespace tracelsp::lsp
