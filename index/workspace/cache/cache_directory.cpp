#include "index/workspace/cache/cache_directory.h"

#include "index/workspace/cache/build_id.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <climits>
#include <fcntl.h>
#include <map>
#include <optional>
#include <ranges>
#include <unistd.h>

namespace tracelsp {
namespace {

/// The file in a cache directory that contains the path of the indexed root.
constexpr const char *rootFileName = "root";
constexpr size_t maxBuildsPerRoot = 3;
constexpr size_t hashDigitCount = 16;

std::string getCacheHome() {
  // The XDG specification requires an empty or relative value to be ignored; LLVM accepts one.
  llvm::SmallString<128> path;
  if (!llvm::sys::path::cache_directory(path) || !path.starts_with("/")) {
    if (!llvm::sys::path::home_directory(path) || !path.starts_with("/"))
      return {};
    path += "/.cache";
  }
  return joinPath(path.str(), "tracelsp");
}

std::string readRootFile(const std::string &cachePath) {
  return readFile(joinPath(cachePath, rootFileName), PATH_MAX).value_or("");
}

bool isHexHash(llvm::StringRef text) {
  return text.size() == hashDigitCount && text.find_first_not_of("0123456789abcdef") == text.npos;
}

/// Returns the root that the cache at `path` indexes, or nothing if tracelsp did not create `path`.
/// The directory's name must start with the hash of the root that it records.
std::optional<std::string> readCacheRoot(const std::string &path) {
  const auto [rootHash, buildId] = llvm::sys::path::filename(path).split('-');
  if (!isHexHash(rootHash) || !isHexHash(buildId))
    return std::nullopt;
  std::string root = readRootFile(path);
  if (rootHash != llvm::formatv("{0:x-16}", llvm::xxh3_64bits(root)).str())
    return std::nullopt;
  return root;
}

/// Deletes the files that tracelsp writes, then the directory if it is empty. A file that cannot be
/// deleted is retried at the next cleanup.
void removeCache(const std::string &path) {
  const Result<File> directory = openCacheDirectory(path);
  if (!directory || !directory->tryLock())
    return;
  for (const std::string &name : listDirectory(path).value_or({}))
    if (name == manifestFileName || name == temporaryFileName || isSegmentFileName(name))
      std::ignore = directory->removeChild(name.c_str());
  std::ignore = directory->removeChild(rootFileName);
  std::ignore = removeEmptyDirectory(path);
}

} // namespace

std::string getSegmentFileName(uint64_t hash) {
  return llvm::formatv("{0:x-16}.segment", hash);
}

bool isSegmentFileName(std::string_view name) {
  llvm::StringRef hash = name;
  return hash.consume_back(".segment") && isHexHash(hash);
}

std::string getCacheDirectory(const std::string &root) {
  const std::string cacheHome = getCacheHome();
  if (cacheHome.empty())
    return {};
  return llvm::formatv("{0}/{1:x-16}-{2:x-16}", cacheHome, llvm::xxh3_64bits(root), getBuildId());
}

Result<File> openCacheDirectory(const std::string &path) {
  return File::open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW).and_then([&](File directory) {
    return directory.getStatus()
        .and_then([&](const FileStatus &status) -> Result<> {
          if (status.st_uid != ::geteuid())
            return makeError("another user owns '" + path + "'");
          if ((status.st_mode & (S_IRWXG | S_IRWXO)) != 0)
            return directory.setMode(S_IRWXU);
          return {};
        })
        .transform([&] { return std::move(directory); });
  });
}

Result<File> lockCacheDirectory(const std::string &path, const std::string &root) {
  if (path.empty())
    return makeError("neither XDG_CACHE_HOME nor HOME is an absolute path");
  Result<File> directory =
      createPrivateDirectories(path).and_then([&] { return openCacheDirectory(path); });
  if (!directory)
    return directory;
  return directory->tryLock()
      .and_then([&]() -> Result<> {
        if (readRootFile(path) == root)
          return {};
        return directory->openChild(rootFileName, O_WRONLY | O_CREAT | O_TRUNC)
            .and_then([&](const File &file) { return file.writeAt(root, 0); });
      })
      .transform([&] { return std::move(*directory); });
}

void clearStaleCaches() {
  using ModificationTime = std::pair<int64_t, int64_t>;
  std::map<std::string, std::multimap<ModificationTime, std::string, std::greater<>>> cachesByRoot;
  const std::string cacheHome = getCacheHome();
  for (const std::string &name : listDirectory(cacheHome).value_or({})) {
    const std::string path = joinPath(cacheHome, name);
    if (const std::optional<std::string> root = readCacheRoot(path))
      if (const Result<FileStatus> status = getFileStatus(path, Symlinks::NoFollow))
        cachesByRoot[*root].emplace(
            ModificationTime(status->st_mtim.tv_sec, status->st_mtim.tv_nsec), path);
  }
  for (const auto &[root, newestFirst] : cachesByRoot)
    for (const std::string &path : std::views::values(newestFirst) |
                                       std::views::drop(isDirectory(root) ? maxBuildsPerRoot : 0))
      removeCache(path);
}

} // namespace tracelsp
