#include "index/workspace/file_watcher.h"

#include "index/frontend/frontend_registry.h"
#include "index/rules/config.h"
#include "index/workspace/inotify_hub.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Path.h>

#include <condition_variable>
#include <ranges>
#include <sys/inotify.h>

#include <algorithm>

namespace tracelsp {
namespace file_watcher {

constexpr uint32_t entryEvents =
    IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_DELETE_SELF | IN_MOVE_SELF;
constexpr uint32_t entryAndContentEvents = entryEvents | IN_MODIFY | IN_ATTRIB;

} // namespace file_watcher

using namespace file_watcher;

class FileWatcher::Impl {
  /// The entries of one watched directory that the index depends on.
  struct WatchedEntries {
    bool hasSources = false; ///< Every source file and subdirectory.
    llvm::StringSet<> names;
  };

  struct WatchSet {
    std::unordered_map<int, WatchedEntries> entriesByWatch;
    /// The watch of each directory of the tree, by path relative to the root.
    std::unordered_map<std::string, int> treeWatches;
    std::shared_ptr<const RuleSet> rules;
    bool hasReachedLimit = false;
  };

public:
  Impl(std::string root, size_t maxWatchCount)
      : root_(std::move(root)), maxWatchCount_(maxWatchCount) {}

  ~Impl() {
    if (hub_) {
      const auto lock = hub_->lock();
      removeWatches(watches_, {});
    }
  }

  bool updateWatches(const Listing &listing) {
    if (!hub_)
      hub_ = InotifyHub::acquire().value_or(nullptr);
    if (!hub_ || watches_.hasReachedLimit)
      return isComplete_ = false;
    const auto lock = hub_->lock();
    const WatchSet previous = std::exchange(watches_, {.rules = listing.rules});
    watchPath(joinPath(root_, configFileName));
    for (const ListedDirectory &directory : listing.directories) {
      if (directory.isReadable)
        watchTreeDirectory(directory, previous);
      for (const std::string &path : directory.gitInputPaths)
        watchPath(path);
    }
    removeWatches(previous, watches_);
    if (watches_.hasReachedLimit) {
      // Release the watches for other programs; a partially watched tree must be polled anyway.
      removeWatches(std::exchange(watches_, {.hasReachedLimit = true}), {});
      return isComplete_ = false;
    }
    isComplete_ = std::ranges::all_of(listing.directories, &ListedDirectory::isLocal);
    return std::ranges::any_of(watches_.entriesByWatch, [&](const auto &entry) {
      const auto old = previous.entriesByWatch.find(entry.first);
      return old == previous.entriesByWatch.end() || old->second.names != entry.second.names ||
             old->second.hasSources != entry.second.hasSources;
    });
  }

  bool isComplete() const { return isComplete_; }

  bool waitForChange(std::chrono::milliseconds timeout) {
    std::unique_lock lock(signalMutex_);
    signal_.wait_for(lock, timeout, [&] { return isSignaled_; });
    isSignaled_ = false;
    return std::exchange(hasChanged_, false);
  }

  void signal(bool isChange) {
    const std::scoped_lock lock(signalMutex_);
    isSignaled_ = true;
    hasChanged_ |= isChange;
    signal_.notify_one();
  }

private:
  std::optional<int> addWatch(const std::string &directory, uint32_t mask) {
    watches_.hasReachedLimit |= watches_.entriesByWatch.size() >= maxWatchCount_;
    if (watches_.hasReachedLimit)
      return std::nullopt;
    const Result<int> watch = hub_->addWatch(directory, mask, handler_);
    if (watch)
      return *watch;
    watches_.hasReachedLimit = watch.error().cause == std::errc::no_space_on_device ||
                               watch.error().cause == std::errc::not_enough_memory;
    return std::nullopt;
  }

  void watchTreeDirectory(const ListedDirectory &directory, const WatchSet &previous) {
    // A directory with a new stamp may be a different inode, which the old watch does not cover.
    const auto old = previous.treeWatches.find(directory.path);
    const std::optional<int> watch =
        directory.isUnchanged && old != previous.treeWatches.end()
            ? old->second
            : addWatch(joinPath(root_, directory.path), entryAndContentEvents);
    if (!watch)
      return;
    watches_.entriesByWatch[*watch].hasSources = true;
    watches_.treeWatches.emplace(directory.path, *watch);
  }

  /// Watches the file at `path`, which need not exist, and each component of the path. Creating,
  /// renaming or replacing any ancestor is therefore a change.
  void watchPath(const std::string &path) {
    for (const std::string &spelling : {path, getRealPath(path).value_or(path)}) {
      uint32_t mask = entryAndContentEvents;
      for (llvm::StringRef child = spelling; llvm::sys::path::has_parent_path(child);
           mask = entryEvents) {
        const llvm::StringRef parent = llvm::sys::path::parent_path(child);
        const std::optional<int> watch = addWatch(parent.str(), mask);
        if (watch &&
            !watches_.entriesByWatch[*watch].names.insert(llvm::sys::path::filename(child)).second)
          break;
        child = parent;
      }
    }
  }

  void removeWatches(const WatchSet &removed, const WatchSet &retained) {
    for (const int watch : std::views::keys(removed.entriesByWatch))
      if (!retained.entriesByWatch.contains(watch))
        hub_->removeWatch(watch, handler_);
  }

  bool isRelevantEvent(int watch, uint32_t mask, std::string_view name) const {
    const auto entry = watches_.entriesByWatch.find(watch);
    if (entry == watches_.entriesByWatch.end() || name.empty())
      return true;
    return entry->second.names.contains(name) ||
           (entry->second.hasSources && ((mask & IN_ISDIR) != 0 || name == ".gitignore" ||
                                         name == ".git" || isIndexedPath(name, *watches_.rules)));
  }

  const std::string root_;
  const size_t maxWatchCount_;
  bool isComplete_ = true;
  std::shared_ptr<InotifyHub> hub_;
  WatchSet watches_; ///< Modified only with the hub's lock held.
  const InotifyHub::EventHandler handler_ = [this](int watch, uint32_t mask,
                                                   std::string_view name) {
    if (isRelevantEvent(watch, mask, name))
      signal(true);
  };

  std::mutex signalMutex_;
  std::condition_variable signal_;
  bool isSignaled_ = false;
  bool hasChanged_ = false;
};

FileWatcher::FileWatcher(std::string root, size_t maxWatchCount)
    : impl_(std::make_unique<Impl>(std::move(root), maxWatchCount)) {}

FileWatcher::~FileWatcher() = default;

bool FileWatcher::updateWatches(const Listing &listing) {
  return impl_->updateWatches(listing);
}

bool FileWatcher::isComplete() const {
  return impl_->isComplete();
}

bool FileWatcher::waitForChange(std::chrono::milliseconds timeout) {
  return impl_->waitForChange(timeout);
}

void FileWatcher::wakeUp() {
  impl_->signal(false);
}

} // namespace tracelsp
