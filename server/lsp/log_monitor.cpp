#include "server/lsp/log_monitor.h"

#include "server/lsp/exception_barrier.h"
#include "server/lsp/log_analyzer.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace tracelsp::lsp {
namespace {

constexpr std::chrono::milliseconds smallLogTimeout(20);
/// The idle time after an analysis for a changed workspace, as a multiple of its duration.
constexpr int idleToWorkRatio = 3;

bool isSameLog(const OpenLog &left, const OpenLog &right) {
  return left.uri == right.uri && std::ranges::equal(left.text.getBlocks(), right.text.getBlocks());
}

bool isSmallLog(const OpenLog &log) {
  return log.text.getBlocks().size() == 1;
}

} // namespace

LogMonitor::LogMonitor(std::function<void()> onChange, std::function<void(const Error &)> onError)
    : onChange_(std::move(onChange)), onError_(std::move(onError)),
      thread_([this] { runAnalysisLoop(); }) {}

LogMonitor::~LogMonitor() {
  {
    const std::lock_guard lock(mutex_);
    isStopping_ = true;
    isAnalysisCancelled_ = true;
  }
  condition_.notify_all();
  thread_.join();
}

void LogMonitor::setInputs(std::vector<OpenLog> logs, WorkspaceSnapshot workspace) {
  const std::lock_guard lock(mutex_);
  const bool hasSameLogs = std::ranges::equal(logs, logs_, isSameLog);
  if (hasSameLogs && workspace == workspace_)
    return;
  logsVersion_ += hasSameLogs ? 0 : 1;
  if (logs.size() < logs_.size())
    isAnalysisCancelled_ = true;
  logs_ = std::move(logs);
  workspace_ = std::move(workspace);
  condition_.notify_all();
}

std::shared_ptr<const LogHitIndex> LogMonitor::getHitIndex() {
  std::unique_lock lock(mutex_);
  if (std::exchange(awaitedVersion_, logsVersion_) != logsVersion_ &&
      std::ranges::all_of(logs_, isSmallLog))
    condition_.wait_for(lock, smallLogTimeout, [&] { return analyzedVersion_ == logsVersion_; });
  return hitIndex_;
}

bool LogMonitor::takeChanged() {
  const std::lock_guard lock(mutex_);
  return std::exchange(hasUnreportedChange_, false);
}

void LogMonitor::runAnalysisLoop() {
  using Clock = std::chrono::steady_clock;
  WorkspaceSnapshot analyzedWorkspace;
  std::unique_ptr<LogAnalyzer> analyzer;
  Clock::time_point nextWorkspaceUpdate;
  std::unique_lock lock(mutex_);
  while (!isStopping_) {
    const bool isStale = analyzedWorkspace != workspace_;
    const bool updatesWorkspace = isStale && (Clock::now() >= nextWorkspaceUpdate || logs_.empty());
    if (!updatesWorkspace && analyzedVersion_ == logsVersion_) {
      if (isStale)
        condition_.wait_until(lock, nextWorkspaceUpdate);
      else
        condition_.wait(lock);
      continue;
    }
    const uint64_t version = logsVersion_;
    std::vector<OpenLog> logs = logs_;
    WorkspaceSnapshot workspace = workspace_;
    // The first analysis of a log is no reaction to an edit, so it does not delay the next one.
    const bool isThrottled = updatesWorkspace && !logs.empty() && !hitIndex_->getLogs().empty();
    isAnalysisCancelled_ = false;
    lock.unlock();

    const Clock::time_point start = Clock::now();
    if (updatesWorkspace)
      analyzedWorkspace = std::move(workspace);
    if (logs.empty())
      analyzer.reset();
    std::shared_ptr<const LogHitIndex> hitIndex;
    const Result<> result = catchExceptions([&] {
      if (!analyzer)
        analyzer = std::make_unique<LogAnalyzer>(analyzedWorkspace);
      else if (updatesWorkspace)
        analyzer->setWorkspace(analyzedWorkspace);
      hitIndex = analyzer->analyzeLogs(std::move(logs), isAnalysisCancelled_);
    });
    if (!result) {
      onError_(result.error());
      analyzer.reset();
      hitIndex = std::make_shared<LogHitIndex>();
    }
    if (!hitIndex) {
      lock.lock();
      continue;
    }
    if (updatesWorkspace)
      nextWorkspaceUpdate =
          isThrottled ? Clock::now() + idleToWorkRatio * (Clock::now() - start) : start;

    lock.lock();
    hitIndex_.swap(hitIndex);
    analyzedVersion_ = version;
    hasUnreportedChange_ = true;
    lock.unlock();
    condition_.notify_all();
    onChange_();
    hitIndex.reset(); // Freeing a large log is slow, so the lock is not held.
    lock.lock();
  }
}

} // namespace tracelsp::lsp
