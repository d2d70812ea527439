// The state of an initialized server. Notifications modify it on the event loop's thread. Each
// request gets an immutable `RequestContext`, so its handler can run on any thread.
#pragma once

#include "server/lsp/config_diagnostics.h"
#include "server/lsp/dispatcher.h"
#include "server/lsp/document_store.h"
#include "server/lsp/lint_diagnostics.h"
#include "server/lsp/log_monitor.h"
#include "server/lsp/progress_reporter.h"
#include "server/lsp/refresh_scheduler.h"

namespace tracelsp::lsp {

/// Sends "`context`: `error`" to the client's log. Any thread may call this.
void logError(protocol::Connection &connection, const std::string &context, const Error &error);

class Session {
public:
  Session(const SessionSettings &settings, const ServeOptions &options,
          protocol::Connection &connection, const std::function<void()> &wakeEventLoop);

  void handleRequest(protocol::IncomingMessage message);
  /// Ignores an unknown `method`.
  Result<> handleNotification(std::string_view method, const protocol::JsonValue &params);
  /// Applies pending edits, and starts the requests that were waiting for the index.
  void runPendingWork();
  /// Sends progress, diagnostics and refresh requests to the client.
  void reportBackgroundEvents();
  bool isIdle() { return dispatcher_.isIdle(); }

private:
  void applyPendingEdits();
  void startRequest(const std::shared_ptr<PendingRequest> &request);
  void changeRoots(const protocol::DidChangeWorkspaceFoldersParams &params);
  void reloadRoots();

  SessionSettings settings_;
  protocol::Connection &connection_;
  WorkspaceFolders roots_;
  DocumentStore documents_;
  ConfigDiagnosticPublisher configDiagnostics_;
  LintDiagnosticPublisher lintDiagnostics_;
  LogMonitor logMonitor_;
  ProgressReporter progress_;
  RefreshScheduler refreshScheduler_;
  Dispatcher dispatcher_;
  /// Updated only in `runPendingWork`, so that a new request cannot overtake a deferred one.
  bool isIndexReady_ = false;
  std::chrono::steady_clock::time_point nextSymlinkCheck_;
};

} // namespace tracelsp::lsp
