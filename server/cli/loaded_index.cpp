#include "server/cli/loaded_index.h"

#include "index/support/file.h"
#include "index/workspace/root.h"
#include "index/workspace/workspace.h"
#include "server/cli/output/output.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/BuryPointer.h>

#include <algorithm>
#include <chrono>
#include <fcntl.h>
#include <format>
#include <mutex>
#include <unistd.h>

namespace tracelsp::cli {
namespace {

/// A progress line on the terminal, which appears only after a noticeable delay.
class ProgressLine {
public:
  void clear() const {
    if (isVisible_)
      writeStandardError("\r\033[K");
  }

  void update(size_t doneCount, size_t totalCount) {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock || totalCount == 0 || Clock::now() < nextUpdate_)
      return;
    nextUpdate_ = Clock::now() + std::chrono::milliseconds(100);
    isVisible_ = true;
    writeStandardError(std::format("\rIndexing: {}%\033[K", doneCount * 100 / totalCount));
  }

private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  Clock::time_point nextUpdate_ = Clock::now() + std::chrono::milliseconds(300);
  bool isVisible_ = false;
};

} // namespace

std::optional<std::string> getRelativePath(llvm::StringRef directory, llvm::StringRef path) {
  if (path.consume_front(directory.rtrim('/')) && (path.empty() || path.consume_front("/")))
    return path.str();
  return std::nullopt;
}

std::string RootDirectory::getDisplayPath(std::string_view indexPath) const {
  std::string absolutePath = joinPath(path, indexPath);
  return getRelativePath(currentDirectory, absolutePath).value_or(std::move(absolutePath));
}

Result<std::string> RootDirectory::getIndexPath(const std::string &userPath) const {
  return getRealPath(userPath).and_then([&](const std::string &realPath) -> Result<std::string> {
    if (std::optional<std::string> indexPath = getRelativePath(path, realPath))
      return std::move(*indexPath);
    if (getRelativePath(realPath, path))
      return "";
    return makeError(
        std::format("'{}' is outside the tree {}; name its tree with --root", userPath, path));
  });
}

Result<std::vector<RootDirectory>> findRootDirectories(const ParsedArguments &arguments,
                                                       std::span<const std::string> userPaths) {
  const Result<std::string> currentDirectory = getRealPath(".");
  if (!currentDirectory)
    return std::unexpected(currentDirectory.error());
  if (!arguments.hasOption("--root"))
    for (const std::string &directory : findUnreadConfigDirectories(*currentDirectory))
      printWarning(std::format("{} is not read, because the root is {}; use --root {}",
                               joinPath(directory, configFileName), findRoot(*currentDirectory),
                               directory));
  std::vector<RootDirectory> roots;
  for (const std::string &root : arguments.hasOption("--root")
                                     ? arguments.getValues("--root")
                                     : std::vector{findRoot(*currentDirectory)}) {
    const Result<File> directory = getRealPath(root).and_then(
        [](const std::string &path) { return File::open(path, O_RDONLY | O_DIRECTORY); });
    if (!directory)
      return std::unexpected(directory.error());
    if (!std::ranges::contains(roots, directory->getPath(), &RootDirectory::path))
      roots.push_back({directory->getPath(), *currentDirectory});
  }
  for (const std::string &userPath : userPaths) {
    bool isInRoot = false;
    for (RootDirectory &root : roots) {
      if (Result<std::string> path = root.getIndexPath(userPath)) {
        root.selectedPaths.push_back(std::move(*path));
        isInRoot = true;
      }
    }
    if (!isInRoot)
      return std::unexpected(roots.front().getIndexPath(userPath).error());
  }
  return roots;
}

const LoadedIndex &loadIndex(const RootDirectory &root, const ParsedArguments &arguments) {
  ProgressLine progress;
  UpdateOptions update = {.threads = arguments.threadCount};
  if (isTerminal(STDERR_FILENO))
    update.onProgress = std::bind_front(&ProgressLine::update, &progress);
  auto workspace = std::make_unique<Workspace>(
      Workspace::Options{root.path, !arguments.hasOption("--no-cache"), LoadMode::Map, update});
  const size_t filesRead = workspace->refresh().value_or(Workspace::RefreshResult()).filesRead;
  const Result<> saveResult = workspace->save();
  progress.clear();
  for (const ConfigDiagnostic &diagnostic : workspace->getConfig().problems)
    printWarning(std::format("{}:{}: {}{}{}", root.getDisplayPath(configFileName), diagnostic.line,
                             diagnostic.field, diagnostic.field.empty() ? "" : ": ",
                             diagnostic.message));
  auto index = std::make_unique<LoadedIndex>(workspace->getSnapshot(), workspace->getConfig(),
                                             workspace->getListing().getOmittedPaths(), filesRead,
                                             workspace->getCacheDirectory(), saveResult);
  const LoadedIndex &result = *index;
  llvm::BuryPointer(std::move(workspace));
  llvm::BuryPointer(std::move(index));
  return result;
}

} // namespace tracelsp::cli
