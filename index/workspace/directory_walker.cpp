#include "index/workspace/directory_walker.h"

#include "index/frontend/frontend_registry.h"
#include "index/support/parallel_for.h"
#include "index/workspace/file_stamp.h"
#include "index/workspace/git/ignore_patterns.h"
#include "index/workspace/git/ignore_scope.h"

#include <algorithm>
#include <fcntl.h>

namespace tracelsp {
namespace {

/// The state that a directory inherits from its ancestors.
struct DirectoryScope {
  IgnoreScope git;
  bool isIncluded = false;
};

struct PendingDirectory {
  size_t childIndex; ///< In its parent's `children`.
  DirectoryScope scope;
};

class DirectoryWalker {
public:
  DirectoryWalker(const std::string &root, const Config &config, const DirectoryCache &cache,
                  const WalkOptions &options)
      : root_(root), rootDirectory_(File::open(root, O_RDONLY | O_DIRECTORY)),
        rules_(*config.rules), cache_(cache), options_(options),
        rootPrefixSize_(root.size() + (root.ends_with('/') ? 0 : 1)) {
    for (const std::string &pattern : config.include)
      includePatterns_.addLines(pattern);
    for (const std::string &pattern : config.exclude)
      excludePatterns_.addLines(pattern);
    if (rootDirectory_ && isLocalFileSystem(*rootDirectory_))
      if (const Result<FileStatus> status = rootDirectory_->getStatus())
        localDevice_ = status->st_dev;
  }

  DirectoryScope getRootScope(std::vector<std::string> &gitInputPaths) const {
    return {IgnoreScope::fromAncestors(root_, gitInputPaths), includePatterns_.empty()};
  }

  /// Populates `directory`, whose `path` is set. Returns the subdirectories to visit.
  std::vector<PendingDirectory> visitDirectory(ListedDirectory &directory,
                                               DirectoryScope scope) const {
    const Result<File> handle = readDirectory(directory);
    if (!handle) {
      if (handle.error().cause != std::errc::no_such_file_or_directory)
        directory.omittedPaths.push_back({directory.path + '/', OmissionReason::Unreadable});
      return {};
    }
    const std::string absolutePath = joinPath(root_, directory.path);
    std::string childPath = absolutePath.ends_with('/') ? absolutePath : absolutePath + '/';
    const size_t nameOffset = childPath.size();
    std::vector<PendingDirectory> subdirectories;
    std::string_view entries = directory.content.packedEntries;
    directory.children.reserve(std::ranges::count(entries, '\0'));
    while (const std::optional<DirectoryEntry> entry = takeEntry(entries)) {
      childPath.resize(nameOffset);
      childPath += entry->name;
      if (entry->kind == DirectoryEntryKind::Git) {
        if (const auto copyReason = enterRepository(directory, absolutePath, scope.git)) {
          directory.omittedPaths.push_back({directory.path + '/', *copyReason});
          return {};
        }
      } else if (entry->kind == DirectoryEntryKind::IgnoreFile) {
        scope.git.readIgnoreFile(absolutePath);
      } else if (const auto reason = getOmissionReason(*entry, childPath, scope)) {
        recordOmission(directory, *handle, *entry, *reason);
      } else if (entry->kind == DirectoryEntryKind::Source) {
        addChild(directory, entry->name, readSourceStamp(*handle, entry->name));
      } else {
        subdirectories.push_back(
            {addChild(directory, entry->name, {}),
             {scope.git.getChildScope(childPath), isIncluded(childPath, true, scope)}});
      }
    }
    return subdirectories;
  }

private:
  /// Enters the repository at `directory`. Returns a reason if it is a copy of the one around it.
  std::optional<OmissionReason> enterRepository(ListedDirectory &directory,
                                                const std::string &absolutePath,
                                                IgnoreScope &scope) const {
    const bool skipsCopy = !directory.path.empty() && !isNamedByInclude(directory.path);
    if (skipsCopy && scope.isOtherWorktree(absolutePath))
      return OmissionReason::OtherWorktree;
    const IgnoreScope outerScope = scope;
    scope.enterRepository(absolutePath, directory.gitInputPaths);
    if (skipsCopy && scope.isCloneOf(outerScope, isSourcePath))
      return OmissionReason::OtherClone;
    return std::nullopt;
  }

  /// Opens `directory` and sets its `content`.
  Result<File> readDirectory(ListedDirectory &directory) const {
    Result<File> handle = rootDirectory_.and_then([&](const File &root) {
      return root.openChild(directory.path.empty() ? "." : directory.path.c_str(),
                            O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    });
    return handle.and_then(&File::getStatus)
        .and_then([&](const FileStatus &status) -> Result<std::string> {
          const auto cached = cache_.find(directory.path);
          directory.isUnchanged =
              cached != cache_.end() && isUnchanged(cached->second.stamp, getCurrentStamp(status));
          directory.content.stamp = getStampToStore(status);
          directory.isLocal = status.st_dev == localDevice_ || isLocalFileSystem(*handle);
          if (directory.isUnchanged && directory.isLocal)
            return cached->second.packedEntries;
          return readPackedEntries(*handle, rules_);
        })
        .transform([&](std::string packedEntries) {
          directory.content.packedEntries = std::move(packedEntries);
          directory.isReadable = true;
          return std::move(*handle);
        });
  }

  bool isIncluded(std::string_view path, bool isDirectory, const DirectoryScope &scope) const {
    return includePatterns_.matchPath(path.substr(rootPrefixSize_), isDirectory)
        .value_or(scope.isIncluded);
  }

  bool isNamedByInclude(std::string_view relativeDirectory) const {
    return includePatterns_.matchPath(relativeDirectory, true).value_or(false);
  }

  std::optional<OmissionReason> getOmissionReason(DirectoryEntry entry, std::string_view path,
                                                  const DirectoryScope &scope) const {
    const bool isDirectory = entry.kind == DirectoryEntryKind::Directory;
    const std::string_view relativePath = path.substr(rootPrefixSize_);
    if (excludePatterns_.matchPath(relativePath, isDirectory).value_or(false) ||
        (!isDirectory && !isIncluded(path, false, scope)))
      return OmissionReason::Excluded;
    if (scope.git.isIgnored(path, isDirectory))
      return OmissionReason::Ignored;
    // Directories such as `.pc` and `.ccls-cache` contain stale copies of source files.
    if (isDirectory && entry.name.starts_with('.') && !isNamedByInclude(relativePath)) {
      if (!scope.git.isInRepository())
        return OmissionReason::Hidden;
      if (!scope.git.isTracked(path))
        return OmissionReason::HiddenUntracked;
    }
    if (entry.kind == DirectoryEntryKind::UnsupportedSource)
      return OmissionReason::UnsupportedLanguage;
    if (entry.kind == DirectoryEntryKind::Link)
      return OmissionReason::Link;
    if (!isDirectory && entry.kind != DirectoryEntryKind::Source)
      return OmissionReason::NotRegular;
    return std::nullopt;
  }

  /// A symbolic link is recorded only if it has a source file's name or points to a directory.
  void recordOmission(ListedDirectory &directory, const File &handle, DirectoryEntry entry,
                      OmissionReason reason) const {
    if (entry.kind == DirectoryEntryKind::UnsupportedSource &&
        reason != OmissionReason::UnsupportedLanguage)
      return;
    bool isDirectory = entry.kind == DirectoryEntryKind::Directory;
    if (entry.kind == DirectoryEntryKind::Link && !isIndexedPath(entry.name, rules_)) {
      const Result<FileStatus> target = handle.getChildStatus(entry.name.data(), Symlinks::Follow);
      if (!target || !S_ISDIR(target->st_mode))
        return;
      isDirectory = true;
    }
    directory.omittedPaths.push_back(
        {joinPath(directory.path, entry.name) + (isDirectory ? "/" : ""), reason});
  }

  /// Returns the default stamp on failure, so that the file is read and the error is classified.
  FileStamp readSourceStamp(const File &handle, std::string_view name) const {
    if (!options_.readStamps)
      return {};
    const Result<FileStatus> status = handle.getChildStatus(name.data(), Symlinks::NoFollow);
    return status ? getCurrentStamp(*status) : FileStamp();
  }

  static size_t addChild(ListedDirectory &directory, std::string_view name, FileStamp stamp) {
    const auto offset = static_cast<uint32_t>(name.data() - directory.content.packedEntries.data());
    directory.children.push_back({{offset, static_cast<uint32_t>(name.size())}, 0, stamp});
    return directory.children.size() - 1;
  }

  const std::string &root_;
  const Result<File> rootDirectory_;
  const RuleSet &rules_;
  const DirectoryCache &cache_;
  const WalkOptions &options_;
  size_t rootPrefixSize_;
  IgnorePatterns includePatterns_;
  IgnorePatterns excludePatterns_;
  std::optional<dev_t> localDevice_;
};

} // namespace

// The traversal is breadth-first with a barrier after each depth, so threads share no mutable
// state.
Listing walkTree(const std::string &root, const Config &config, const DirectoryCache &cache,
                 const WalkOptions &options) {
  constexpr size_t minDirectoriesPerThread = 16;
  const DirectoryWalker walker(root, config, cache, options);
  const size_t workerCount = getWorkerCount(options.threadCount);
  std::vector<ListedDirectory> directories(1);
  std::vector<DirectoryScope> scopes = {walker.getRootScope(directories.front().gitInputPaths)};
  while (!scopes.empty()) {
    const size_t firstIndex = directories.size() - scopes.size();
    std::vector<std::vector<PendingDirectory>> subdirectories(scopes.size());
    parallelFor(scopes.size(), std::min(workerCount, 1 + (scopes.size() / minDirectoriesPerThread)),
                [&](size_t index, unsigned) {
                  if (options.cancelled == nullptr || !*options.cancelled)
                    subdirectories[index] = walker.visitDirectory(directories[firstIndex + index],
                                                                  std::move(scopes[index]));
                });
    scopes.clear();
    for (size_t index = 0; index < subdirectories.size(); ++index) {
      for (PendingDirectory &pending : subdirectories[index]) {
        ListedDirectory &parent = directories[firstIndex + index];
        ListedDirectory::Child &child = parent.children[pending.childIndex];
        child.directoryIndex = directories.size();
        directories.push_back(
            {.path = joinPath(parent.path, child.name.in(parent.content.packedEntries))});
        scopes.push_back(std::move(pending.scope));
      }
    }
  }
  return {std::move(directories), config.rules};
}

} // namespace tracelsp
