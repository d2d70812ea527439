// Finds the root directories that a subcommand's arguments select, and loads an up-to-date index.
#pragma once

#include "index/rules/config.h"
#include "index/store/snapshot.h"
#include "index/workspace/listing.h"
#include "server/cli/argument_parser.h"

#include <llvm/ADT/StringRef.h>

namespace tracelsp::cli {

/// Returns `nullopt` if `path` is outside `directory`, and an empty string if they are equal.
std::optional<std::string> getRelativePath(llvm::StringRef directory, llvm::StringRef path);

struct RootDirectory {
  std::string path;             ///< Absolute, without symbolic links.
  std::string currentDirectory; ///< Likewise.
  /// The operands in this root, relative to it.
  std::vector<std::string> selectedPaths;

  /// Returns `indexPath` relative to the current directory if it is inside it, else absolute. The
  /// result is not escaped.
  std::string getDisplayPath(std::string_view indexPath) const;
  /// Returns `userPath` relative to the root; empty for the root or one of its ancestors.
  Result<std::string> getIndexPath(const std::string &userPath) const;
};

/// Returns each distinct `--root` in order, or the default root. Assigns each of `userPaths` to the
/// `selectedPaths` of the roots that it overlaps, and fails if there is none.
Result<std::vector<RootDirectory>> findRootDirectories(const ParsedArguments &arguments,
                                                       std::span<const std::string> userPaths = {});

struct LoadedIndex {
  Snapshot snapshot;
  Config config;
  std::vector<OmittedPath> omitted; ///< The paths that `snapshot` has no entry for.
  size_t filesRead = 0;             ///< The other files came from the cache.
  std::string cacheDirectory;       ///< Empty if there is no cache.
  Result<> saveResult;
};

/// Prints configuration errors on standard error, and progress if that is a terminal. The result
/// is never destroyed, because process exit releases it faster.
const LoadedIndex &loadIndex(const RootDirectory &root, const ParsedArguments &arguments);

} // namespace tracelsp::cli
