#include "server/lsp/lint_diagnostics.h"

#include "index/lint/linter.h"
#include "server/lsp/to_protocol.h"
#include "server/render/escaping.h"

#include <algorithm>
#include <utility>

namespace tracelsp::lsp {

std::vector<LintReport> lintDocument(const WorkspaceSnapshot &workspace, const IndexedFile &file) {
  return Linter(workspace.getSnapshotOf(file)).lintFile(file, workspace.getRoot(file).lintChecks);
}

protocol::Diagnostic toDiagnostic(const LintReport &report) {
  return {.range = toDocumentRange(report.message.getRange()),
          .source = "tracelsp",
          .message = escapeText(report.description),
          .severity = protocol::DiagnosticSeverity::Warning,
          .code = getLintCheckName(report.check)};
}

void LintDiagnosticPublisher::publishChanges(protocol::Connection &connection,
                                             const WorkspaceFolders &roots,
                                             const DocumentStore &documents) {
  constexpr Clock::duration minInterval = std::chrono::milliseconds(100);
  constexpr int idleToWorkRatio = 9;
  const Clock::time_point startTime = Clock::now();
  if (startTime < nextRunTime_)
    return;
  WorkspaceSnapshot workspace = roots.getSnapshot();
  if (workspace == lintedWorkspace_)
    return;
  lintedWorkspace_ = std::move(workspace);

  auto previous = std::exchange(published_, {});
  for (const auto &[uri, path] : documents.getOverlayPaths())
    if (const IndexedFile *file = lintedWorkspace_.findFile(path))
      for (const LintReport &report : lintDocument(lintedWorkspace_, *file))
        published_[uri].push_back(toDiagnostic(report));
  const auto publish = [&](const protocol::PublishDiagnosticsParams &params) {
    connection.sendNotification("textDocument/publishDiagnostics", params);
  };
  for (const auto &[uri, diagnostics] : published_)
    if (const auto sent = previous.extract(uri); !sent || sent.mapped() != diagnostics)
      publish({uri, diagnostics});
  for (const auto &[uri, diagnostics] : previous)
    publish({uri, {}});
  nextRunTime_ = Clock::now() + std::max(minInterval, idleToWorkRatio * (Clock::now() - startTime));
}

} // namespace tracelsp::lsp
