#include "index/workspace/git/ignore_scope.h"

#include "index/support/file.h"
#include "index/workspace/git/git_config.h"
#include "index/workspace/git/ignore_patterns.h"
#include "index/workspace/git/tracked_paths.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <climits>
#include <mutex>

namespace tracelsp {
namespace ignore_scope {

constexpr size_t maxIgnoreFileSize = size_t{4} << 20;

std::string makeAbsolutePath(const std::string &directory, llvm::StringRef path) {
  return path.starts_with("/") ? path.str() : joinPath(directory, path);
}

/// Returns the directory named in the one-line file `directory/name`, or `fallback`.
std::string resolveGitLink(const std::string &directory, std::string_view name,
                           const std::string &fallback) {
  const std::string text = readFile(joinPath(directory, name), PATH_MAX).value_or("");
  llvm::StringRef target = llvm::StringRef(text).rtrim("\r\n");
  target.consume_front("gitdir: ");
  return target.empty() ? fallback
                        : getRealPath(makeAbsolutePath(directory, target)).value_or(fallback);
}

struct GitDirectories {
  std::string own;    ///< Holds `HEAD` and the index.
  std::string common; ///< Shared by all worktrees of the repository.
};

GitDirectories findGitDirectories(const std::string &topLevel) {
  const std::string dotGit = joinPath(topLevel, ".git");
  const std::string own = resolveGitLink(topLevel, ".git", getRealPath(dotGit).value_or(dotGit));
  return {own, resolveGitLink(own, "commondir", own)};
}

/// Returns the patterns that match lower-case paths as `patterns` match paths of any case.
std::string foldPatternCase(llvm::StringRef patterns) {
  constexpr std::string_view upperClass = "[:upper:]";
  std::string folded = patterns.lower();
  for (size_t offset = folded.find(upperClass); offset != std::string::npos;
       offset = folded.find(upperClass, offset))
    folded.replace(offset, upperClass.size(), "[:lower:]");
  return folded;
}

size_t getPrefixSize(std::string_view directory) {
  return directory.ends_with('/') ? directory.size() : directory.size() + 1;
}

} // namespace ignore_scope

using namespace ignore_scope;

class IgnoreScope::Repository {
public:
  Repository(std::string_view topLevelPath, GitDirectories gitDirectories, const GitConfig &config)
      : directories(std::move(gitDirectories)), ignoresCase(config.ignoresCase),
        topLevel(topLevelPath), prefixSize_(getPrefixSize(topLevel)), hashSize_(config.hashSize),
        remoteUrls_(config.remoteUrls) {}

  /// Git's index is large, so it is loaded on first use.
  const TrackedPaths &getTrackedPaths() const {
    std::call_once(loadOnce_, [&] {
      const auto readGitFile = [&](std::string_view name) {
        return readFile(joinPath(directories.own, name), TrackedPaths::maxIndexSize).value_or("");
      };
      trackedPaths_ = TrackedPaths(readGitFile, hashSize_);
      if (ignoresCase)
        trackedPaths_.convertToLowerCase();
    });
    return trackedPaths_;
  }

  bool isTracked(std::string_view path) const {
    const llvm::StringRef relativePath = path.substr(prefixSize_);
    return getTrackedPaths().contains(ignoresCase ? relativePath.lower() : relativePath.str());
  }

  /// Returns true if a remote of this repository is `other`, or is also a remote of `other`.
  bool hasCommonOrigin(const Repository &other) const {
    return std::ranges::any_of(remoteUrls_, [&](const std::string &url) {
      return std::ranges::contains(other.remoteUrls_, url) ||
             (url.starts_with('/') && findGitDirectories(url).common == other.directories.common);
    });
  }

  const GitDirectories directories;
  const bool ignoresCase;
  const std::string topLevel;

private:
  size_t prefixSize_;
  size_t hashSize_;
  std::vector<std::string> remoteUrls_;
  mutable std::once_flag loadOnce_;
  mutable TrackedPaths trackedPaths_;
};

/// The patterns of one file. They take precedence over those of `parent`.
struct IgnoreScope::PatternFile {
  IgnorePatterns patterns;
  size_t prefixSize = 0;
  std::shared_ptr<const PatternFile> parent;
};

bool isRepository(const std::string &directory) {
  return pathExists(joinPath(directory, ".git")) &&
         getFileStatus(joinPath(findGitDirectories(directory).own, "HEAD"), Symlinks::NoFollow);
}

bool IgnoreScope::isOtherWorktree(const std::string &directory) const {
  // A bare repository has no index, and the worktrees below it are the user's checkouts.
  return isInRepository() &&
         findGitDirectories(directory).common == repository_->directories.common &&
         pathExists(joinPath(repository_->directories.own, "index"));
}

bool IgnoreScope::isCloneOf(const IgnoreScope &outer,
                            llvm::function_ref<bool(std::string_view path)> isSource) const {
  if (!outer.isInRepository() || repository_ == outer.repository_ ||
      outer.isTracked(repository_->topLevel))
    return false;
  const TrackedPaths::Overlap overlap =
      repository_->getTrackedPaths().measureOverlap(outer.repository_->getTrackedPaths(), isSource);
  return 2 * overlap.sharedPathCount > overlap.pathCount &&
         (overlap.hasIdenticalFile || repository_->hasCommonOrigin(*outer.repository_));
}

bool IgnoreScope::isTracked(std::string_view path) const {
  return repository_->isTracked(path);
}

IgnoreScope IgnoreScope::fromAncestors(const std::string &directory,
                                       std::vector<std::string> &inputPaths) {
  IgnoreScope scope;
  if (isRepository(directory))
    return scope;
  for (size_t slash = 0; slash < directory.size() - 1;) {
    const std::string parent = directory.substr(0, std::max<size_t>(slash, 1));
    slash = directory.find('/', slash + 1);
    const std::string_view child = std::string_view(directory).substr(0, slash);
    if (isRepository(parent))
      scope.enterRepository(parent, inputPaths);
    if (!scope.isInRepository())
      continue;
    scope.readIgnoreFile(parent);
    inputPaths.push_back(joinPath(parent, ".gitignore"));
    scope = scope.isIgnored(child, true) ? IgnoreScope() : scope.getChildScope(child);
  }
  return scope;
}

void IgnoreScope::enterRepository(const std::string &directory,
                                  std::vector<std::string> &inputPaths) {
  const GitDirectories gitDirectories = findGitDirectories(directory);
  inputPaths.push_back(joinPath(gitDirectories.own, "HEAD"));
  if (!isRepository(directory))
    return;
  const GitConfig config = readGitConfig(gitDirectories.own, gitDirectories.common);
  *this = {};
  repository_ = std::make_shared<Repository>(directory, gitDirectories, config);
  for (const std::string &file : {makeAbsolutePath(directory, config.excludesFile),
                                  joinPath(gitDirectories.common, "info/exclude")}) {
    pushPatternFile(file, directory);
    inputPaths.push_back(file);
  }
  inputPaths.push_back(joinPath(gitDirectories.own, "index"));
  inputPaths.append_range(config.inputPaths);
}

void IgnoreScope::readIgnoreFile(const std::string &directory) {
  if (isInRepository() && !isTrackedOnly_)
    pushPatternFile(joinPath(directory, ".gitignore"), directory);
}

void IgnoreScope::pushPatternFile(const std::string &path, const std::string &baseDirectory) {
  auto file = std::make_shared<PatternFile>();
  const std::string text = readFile(path, maxIgnoreFileSize).value_or("");
  file->patterns.addLines(repository_->ignoresCase ? foldPatternCase(text) : text);
  if (file->patterns.empty())
    return;
  file->prefixSize = getPrefixSize(baseDirectory);
  file->parent = std::move(innermostFile_);
  innermostFile_ = std::move(file);
}

bool IgnoreScope::matchesPatterns(std::string_view path, bool isDirectory) const {
  if (isTrackedOnly_)
    return true;
  std::string lowerCasePath;
  if (isInRepository() && repository_->ignoresCase)
    path = lowerCasePath = llvm::StringRef(path).lower();
  for (const PatternFile *file = innermostFile_.get(); file != nullptr; file = file->parent.get())
    if (const auto ignored = file->patterns.matchPath(path.substr(file->prefixSize), isDirectory))
      return *ignored;
  return false;
}

bool IgnoreScope::isIgnored(std::string_view path, bool isDirectory) const {
  return matchesPatterns(path, isDirectory) && !isTracked(path);
}

IgnoreScope IgnoreScope::getChildScope(std::string_view path) const {
  IgnoreScope scope = *this;
  scope.isTrackedOnly_ = matchesPatterns(path, true);
  return scope;
}

} // namespace tracelsp
