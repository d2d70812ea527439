#include "index/workspace/live_index.h"

#include "index/workspace/file_watcher.h"
#include "index/workspace/overlay.h"
#include "index/workspace/source_reader.h"
#include "index/workspace/workspace.h"

#include <algorithm>
#include <ctime>
#include <mutex>
#include <semaphore>
#include <thread>

namespace tracelsp {
namespace live_index {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Long enough for all events of one save to arrive, and for the file's timestamp tick to end.
constexpr Clock::duration refreshDelay = 40ms;
constexpr Clock::duration editDelay = 200ms;
constexpr Clock::duration saveDelay = 30s;
constexpr Clock::duration retryDelay = 5s;
/// An update with fewer steps ends too quickly for a progress report to be useful.
constexpr size_t minStepsForProgress = 1000;

/// Limits how many roots read the disk at once. Each opens one file for each worker, so hundreds of
/// roots would exceed the descriptor limit.
class DiskAccessPermit {
public:
  /// Waits for a permit, unless `isCancelled` becomes true.
  explicit DiskAccessPermit(const std::atomic<bool> &isCancelled) {
    while (!isHeld_ && !isCancelled)
      isHeld_ = getSemaphore().try_acquire_for(200ms);
  }
  DiskAccessPermit(const DiskAccessPermit &) = delete;
  ~DiskAccessPermit() {
    if (isHeld_)
      getSemaphore().release();
  }

private:
  static std::counting_semaphore<> &getSemaphore() {
    constexpr ptrdiff_t maxConcurrentRootCount = 4;
    static std::counting_semaphore<> semaphore(maxConcurrentRootCount);
    return semaphore;
  }

  bool isHeld_ = false;
};

Clock::duration getCpuTime() {
  return std::chrono::microseconds(std::clock() / (CLOCKS_PER_SEC / 1'000'000));
}

} // namespace live_index

using namespace live_index;

class LiveIndex::Impl {
  /// The time at which a task runs next. Scheduling never postpones it.
  class Deadline {
  public:
    void scheduleAt(Clock::time_point time) { time_ = std::min(time_, time); }
    void scheduleAfter(Clock::duration delay) { scheduleAt(Clock::now() + delay); }
    /// Returns true and clears the deadline if it has passed.
    bool takeIfDue() {
      const bool isDue = time_ <= Clock::now();
      if (isDue)
        time_ = Clock::time_point::max();
      return isDue;
    }
    std::chrono::milliseconds getRemainingTime() const {
      return std::chrono::ceil<std::chrono::milliseconds>(
          std::clamp<Clock::duration>(time_ - Clock::now(), 0s, 1h));
    }

  private:
    Clock::time_point time_ = Clock::time_point::max();
  };

public:
  Impl(Options options, Listener listener)
      : options_(std::move(options)), listener_(std::move(listener)),
        overlay_(options_.root,
                 (options_.root.empty() ? parseConfig("") : readConfig(options_.root)).rules),
        watcher_(options_.root, options_.maxWatchCount),
        workspace_({.root = options_.root,
                    .useCache = options_.useCache,
                    .update = {.threads = options_.threads,
                               .onProgress = std::bind_front(&Impl::reportProgress, this),
                               .cancelled = &isStopping_}}),
        thread_([this] { runEventLoop(); }) {}

  ~Impl() {
    isStopping_ = true;
    watcher_.wakeUp();
  }

  std::shared_ptr<const Snapshot> getSnapshot() { return overlay_.getSnapshot(); }
  bool isReady() const { return isReady_; }
  LintCheckSet getLintChecks() const { return lintChecks_; }
  std::shared_ptr<const std::vector<OmittedPath>> getOmittedPaths() const {
    const std::scoped_lock lock(omittedPathsMutex_);
    return omittedPaths_;
  }

  void setBuffer(const std::string &path, std::optional<std::string> text) {
    overlay_.setBuffer(path, std::move(text));
    hasPendingEdits_ = true;
    watcher_.wakeUp();
  }

  void requestRefresh() {
    isRefreshRequested_ = true;
    watcher_.wakeUp();
  }

private:
  void runEventLoop() {
    if (options_.root.empty())
      runGuarded([&] { notifyChange(); });
    else
      runGuarded([&] { refresh(); });
    while (!isStopping_)
      runGuarded([&] { processEvents(); });
  }

  /// Reports an exception from `task` to the listener, and schedules a retry.
  void runGuarded(llvm::function_ref<void()> task) {
    try {
      task();
    } catch (const std::exception &exception) {
      if (!options_.root.empty())
        refreshDeadline_.scheduleAfter(retryDelay);
      isReady_ = true;
      if (listener_.onError)
        listener_.onError({"cannot index '" + options_.root + "': " + exception.what()});
    }
  }

  void processEvents() {
    const bool hasFileEvent = watcher_.waitForChange(
        std::min({refreshDeadline_.getRemainingTime(), editDeadline_.getRemainingTime(),
                  saveDeadline_.getRemainingTime()}));
    if ((isRefreshRequested_.exchange(false) || hasFileEvent) && !options_.root.empty())
      refreshDeadline_.scheduleAt(std::max(Clock::now() + refreshDelay, earliestRefresh_));
    if (hasPendingEdits_.exchange(false))
      editDeadline_.scheduleAfter(editDelay);
    if (refreshDeadline_.takeIfDue())
      refresh();
    if (editDeadline_.takeIfDue())
      applyPendingEdits(std::nullopt);
    if (saveDeadline_.takeIfDue()) {
      const DiskAccessPermit permit(isStopping_);
      std::ignore = workspace_.save();
    }
  }

  void refresh() {
    const DiskAccessPermit permit(isStopping_);
    const Clock::time_point startTime = Clock::now();
    const Clock::duration startCpuTime = getCpuTime();
    const std::optional<Workspace::RefreshResult> result = workspace_.refresh();
    if (!result)
      return;
    reportConfig();
    updateOmittedPaths();
    const bool isFirst = !isReady_;
    if (result->hasNewSnapshot)
      applyPendingEdits(Overlay::DiskIndex{workspace_.getSnapshot(), workspace_.getConfig().rules});
    if (watcher_.updateWatches(workspace_.getListing()))
      refreshDeadline_.scheduleAfter(std::max(refreshDelay, getMinWalkInterval()));
    if (!result->hasNewSnapshot) {
      walkCpuTime_ = getCpuTime() - startCpuTime;
      walkWallTime_ = Clock::now() - startTime;
    }
    earliestRefresh_ = Clock::now() + getMinWalkInterval();
    // Polling uses less than 2% of one core, and keeps a file server busy for at most 10% of the
    // time.
    if (!watcher_.isComplete())
      refreshDeadline_.scheduleAfter(
          std::clamp<Clock::duration>(std::max(walkCpuTime_ * 55, walkWallTime_ * 9), 1s, 1min));

    if (isFirst)
      std::ignore = workspace_.save();
    else if (result->hasNewSnapshot)
      saveDeadline_.scheduleAfter(saveDelay);
  }

  /// Limits the walk rate while a build writes files continuously.
  Clock::duration getMinWalkInterval() const {
    return std::min<Clock::duration>(walkCpuTime_ * 5, 1s);
  }

  void applyPendingEdits(std::optional<Overlay::DiskIndex> newDiskIndex) {
    if (overlay_.applyPendingEdits(std::move(newDiskIndex),
                                   {.threads = options_.threads, .cancelled = &isStopping_}))
      notifyChange();
  }

  void notifyChange() {
    isReady_ = true;
    if (listener_.onChange)
      listener_.onChange();
  }

  void reportProgress(size_t completedSteps, size_t totalSteps) const {
    if (listener_.onProgress && (!isReady_ || totalSteps >= minStepsForProgress))
      listener_.onProgress(completedSteps, totalSteps);
  }

  void updateOmittedPaths() {
    auto paths =
        std::make_shared<const std::vector<OmittedPath>>(workspace_.getListing().getOmittedPaths());
    const std::scoped_lock lock(omittedPathsMutex_);
    omittedPaths_.swap(paths);
  }

  void reportConfig() {
    lintChecks_ = workspace_.getConfig().lintChecks;
    const std::vector<ConfigDiagnostic> &problems = workspace_.getConfig().problems;
    if (std::exchange(reportedDiagnostics_, problems) != problems && listener_.onConfig)
      listener_.onConfig(problems);
  }

  const Options options_;
  const Listener listener_;
  std::atomic<bool> isStopping_ = false;
  std::atomic<bool> isReady_ = false;
  std::atomic<bool> hasPendingEdits_ = false;
  std::atomic<bool> isRefreshRequested_ = false;
  std::atomic<LintCheckSet> lintChecks_ = defaultLintChecks;
  mutable std::mutex omittedPathsMutex_;
  std::shared_ptr<const std::vector<OmittedPath>> omittedPaths_ =
      std::make_shared<std::vector<OmittedPath>>();
  Overlay overlay_;
  FileWatcher watcher_;

  // Used by the background thread only.
  Workspace workspace_;
  Deadline refreshDeadline_;
  Deadline editDeadline_;
  Deadline saveDeadline_;
  Clock::duration walkCpuTime_ = 0s;
  Clock::duration walkWallTime_ = 0s;
  Clock::time_point earliestRefresh_;
  std::optional<std::vector<ConfigDiagnostic>> reportedDiagnostics_;

  /// Declared last, so that it is joined before the other members are destroyed.
  std::jthread thread_;
};

LiveIndex::LiveIndex(Options options, Listener listener)
    : impl_(std::make_unique<Impl>(std::move(options), std::move(listener))) {}

LiveIndex::~LiveIndex() = default;

std::shared_ptr<const Snapshot> LiveIndex::getSnapshot() const {
  return impl_->getSnapshot();
}

bool LiveIndex::isReady() const {
  return impl_->isReady();
}

LintCheckSet LiveIndex::getLintChecks() const {
  return impl_->getLintChecks();
}

std::shared_ptr<const std::vector<OmittedPath>> LiveIndex::getOmittedPaths() const {
  return impl_->getOmittedPaths();
}

void LiveIndex::setBuffer(const std::string &path, std::string text) {
  impl_->setBuffer(path, std::move(text));
}

void LiveIndex::removeBuffer(const std::string &path) {
  impl_->setBuffer(path, std::nullopt);
}

void LiveIndex::requestRefresh() {
  impl_->requestRefresh();
}

} // namespace tracelsp
