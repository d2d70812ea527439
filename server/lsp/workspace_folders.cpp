#include "server/lsp/workspace_folders.h"

#include "index/support/file.h"
#include "index/workspace/live_index.h"
#include "protocol/uri.h"

#include <algorithm>
#include <mutex>
#include <ranges>
#include <utility>

namespace tracelsp::lsp {
namespace {

std::string resolveSymlinks(const std::string &path) {
  return getWeaklyCanonicalPath(path).value_or(path);
}

/// Returns `nullopt` unless `path` is strictly inside `directory`.
std::optional<std::string> getDescendantPath(std::string_view directory, std::string_view path) {
  const size_t size = directory.ends_with('/') ? directory.size() : directory.size() + 1;
  if (path.size() <= size || !path.starts_with(directory) || path[size - 1] != '/')
    return std::nullopt;
  return std::string(path.substr(size));
}

} // namespace

class WorkspaceFolders::LiveRoot {
public:
  LiveRoot(const std::string &clientPath, const ServeOptions &options,
           const std::function<void()> &wakeEventLoop)
      : root(clientPath), realRoot(clientPath.empty() ? "" : resolveSymlinks(clientPath)),
        wakeEventLoop_(wakeEventLoop),
        index({realRoot, options.useCache, options.threadCount}, makeListener()) {}

  RootSnapshot getSnapshot() {
    if (!publishedUris_)
      publishedUris_ = std::make_shared<const UrisByPath>(openUris_);
    return {root, index.getSnapshot(), publishedUris_, index.getLintChecks(),
            index.getOmittedPaths()};
  }

  /// An empty `uri` removes the entry for `path`.
  void setOpenUri(const std::string &path, const std::string &uri) {
    // Storing only unusual spellings keeps the map, which each change copies, nearly empty.
    const bool needsEntry =
        !uri.empty() && (root.empty() || uri != protocol::convertPathToUri(joinPath(root, path)));
    if (needsEntry ? std::exchange(openUris_[path], uri) != uri : openUris_.erase(path) != 0)
      publishedUris_.reset();
  }

  void collectEvents(IndexEvents &events) {
    const std::lock_guard lock(mutex_);
    events.hasChanged |= std::exchange(hasChanged_, false);
    if (percent_)
      events.progressPercent = std::min(*percent_, events.progressPercent.value_or(100));
    if (diagnostics_ != publishedDiagnostics_)
      events.configDiagnostics.emplace_back(root, publishedDiagnostics_ = diagnostics_);
    events.errors.append_range(std::exchange(errors_, {}));
  }

  bool hasPublishedDiagnostics() const { return !publishedDiagnostics_.empty(); }

  const std::string root;
  const std::string realRoot;

private:
  template <typename Update>
  void updateAndWake(Update &&update) {
    const std::lock_guard lock(mutex_);
    update();
    wakeEventLoop_();
  }

  LiveIndex::Listener makeListener() {
    return {
        .onProgress =
            [this](size_t doneCount, size_t totalCount) {
              const auto percent =
                  static_cast<unsigned>(100 * doneCount / std::max<size_t>(totalCount, 1));
              const std::lock_guard lock(mutex_);
              if (std::exchange(percent_, percent) != percent)
                wakeEventLoop_();
            },
        .onChange =
            [this] {
              updateAndWake([&] {
                hasChanged_ = true;
                percent_.reset();
              });
            },
        .onConfig =
            [this](const auto &diagnostics) { updateAndWake([&] { diagnostics_ = diagnostics; }); },
        .onError = [this](const Error &error) { updateAndWake([&] { errors_.push_back(error); }); },
    };
  }

  const std::function<void()> &wakeEventLoop_;
  UrisByPath openUris_;
  std::shared_ptr<const UrisByPath> publishedUris_; ///< A copy of `openUris_`, or null.
  std::vector<ConfigDiagnostic> publishedDiagnostics_;

  std::mutex mutex_;
  bool hasChanged_ = false;
  std::optional<unsigned> percent_ = 0;
  std::vector<ConfigDiagnostic> diagnostics_;
  std::vector<Error> errors_;

public:
  LiveIndex index; ///< Declared last, because its threads use the other members.
};

WorkspaceFolders::WorkspaceFolders(ServeOptions options, std::function<void()> wakeEventLoop)
    : options_(std::move(options)), wakeEventLoop_(std::move(wakeEventLoop)),
      externalFiles_(std::make_unique<LiveRoot>("", options_, wakeEventLoop_)) {}

WorkspaceFolders::~WorkspaceFolders() = default;

void WorkspaceFolders::setRoots(const std::vector<std::string> &roots) {
  const std::vector realRoots(std::from_range, std::views::transform(roots, resolveSymlinks));
  std::vector<std::unique_ptr<LiveRoot>> oldRoots = std::exchange(roots_, {});
  for (size_t index = 0; index < roots.size(); ++index) {
    const std::string &realRoot = realRoots[index];
    const auto containsRoot = [&](const std::string &other) {
      return getDescendantPath(other, realRoot) || (other == realRoot && &other < &realRoot);
    };
    if (std::ranges::any_of(realRoots, containsRoot))
      continue;
    const auto existing = std::ranges::find_if(oldRoots, [&](const auto &old) {
      return old && old->root == roots[index] && old->realRoot == realRoot;
    });
    if (existing != oldRoots.end()) {
      roots_.push_back(std::move(*existing));
      continue;
    }
    // Progress is shown for a new root even if indexing ends before the next report.
    events_.progressPercent = 0;
    roots_.push_back(std::make_unique<LiveRoot>(roots[index], options_, wakeEventLoop_));
  }
  for (const auto &removed : oldRoots) {
    events_.hasChanged |= removed != nullptr;
    if (removed && removed->hasPublishedDiagnostics())
      events_.configDiagnostics.emplace_back(removed->root, std::vector<ConfigDiagnostic>{});
  }
}

bool WorkspaceFolders::hasRetargetedSymlink() const {
  return std::ranges::any_of(
      roots_, [](const auto &root) { return resolveSymlinks(root->root) != root->realRoot; });
}

bool WorkspaceFolders::isReady() const {
  return std::ranges::all_of(roots_, [](const auto &root) { return root->index.isReady(); });
}

WorkspaceSnapshot WorkspaceFolders::getSnapshot() const {
  std::vector snapshots(std::from_range, std::views::transform(roots_, &LiveRoot::getSnapshot));
  if (RootSnapshot external = externalFiles_->getSnapshot(); !external.openUris->empty())
    snapshots.push_back(std::move(external));
  return WorkspaceSnapshot(std::move(snapshots));
}

IndexEvents WorkspaceFolders::takeEvents() {
  IndexEvents events = std::exchange(events_, {});
  for (const auto &root : roots_)
    root->collectEvents(events);
  return events;
}

RootedPath WorkspaceFolders::getRootedPath(std::string_view uri) const {
  const std::optional<std::string> path = protocol::convertUriToPath(uri);
  if (!path)
    return {"", std::string(uri)};
  const std::string realPath = resolveSymlinks(*path);
  for (const auto &root : roots_)
    if (std::optional<std::string> relative = getDescendantPath(root->realRoot, realPath))
      return {root->root, std::move(*relative)};
  // `path` may be a symbolic link inside a root whose target is outside it.
  for (const auto &root : roots_)
    if (std::optional<std::string> relative = getDescendantPath(root->root, *path))
      return {root->root, std::move(*relative)};
  return {"", *path};
}

WorkspaceFolders::LiveRoot &WorkspaceFolders::getLiveRoot(const RootedPath &path) {
  const auto root = std::ranges::find(roots_, path.root, &LiveRoot::root);
  return root != roots_.end() ? **root : *externalFiles_;
}

void WorkspaceFolders::setOverlay(const RootedPath &path, const std::string &uri,
                                  std::string text) {
  LiveRoot &root = getLiveRoot(path);
  root.setOpenUri(path.path, uri);
  root.index.setBuffer(path.path, std::move(text));
}

void WorkspaceFolders::removeOverlay(const RootedPath &path) {
  LiveRoot &root = getLiveRoot(path);
  root.setOpenUri(path.path, "");
  root.index.removeBuffer(path.path);
}

void WorkspaceFolders::requestRefresh(std::string_view uri) {
  if (const RootedPath path = getRootedPath(uri); !path.root.empty())
    getLiveRoot(path).index.requestRefresh();
}

} // namespace tracelsp::lsp
