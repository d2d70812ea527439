// Keeps the hit index of the open logs up to date on a background thread.
#pragma once

#include "server/lsp/log_hit_index.h"
#include "server/lsp/workspace_snapshot.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace tracelsp::lsp {

class LogMonitor {
public:
  /// The background thread calls `onChange` after each new hit index, and `onError` if an analysis
  /// fails. The index is then empty until the inputs change.
  LogMonitor(std::function<void()> onChange, std::function<void(const Error &)> onError);
  ~LogMonitor();

  /// Cheap if nothing changed. A changed log is analyzed immediately. The analysis for a changed
  /// `workspace` is throttled to a quarter of one core.
  void setInputs(std::vector<OpenLog> logs, WorkspaceSnapshot workspace);
  /// Returns the latest complete index. If all logs are small, waits briefly for a running
  /// analysis.
  std::shared_ptr<const LogHitIndex> getHitIndex();
  /// Returns true if the hit index has changed since the previous call.
  bool takeChanged();

private:
  void runAnalysisLoop();

  std::function<void()> onChange_;
  std::function<void(const Error &)> onError_;
  std::atomic<bool> isAnalysisCancelled_ = false;

  std::mutex mutex_;
  bool isStopping_ = false;
  std::condition_variable condition_;
  std::vector<OpenLog> logs_;
  WorkspaceSnapshot workspace_;
  uint64_t logsVersion_ = 0;
  uint64_t analyzedVersion_ = 0;
  uint64_t awaitedVersion_ = 0;
  std::shared_ptr<const LogHitIndex> hitIndex_ = std::make_shared<LogHitIndex>();
  bool hasUnreportedChange_ = false;

  std::thread thread_;
};

} // namespace tracelsp::lsp
