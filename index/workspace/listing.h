// The result of a directory walk: the sources of a tree, and the paths that were omitted.
#pragma once

#include "index/workspace/directory_entries.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <memory>
#include <vector>

namespace tracelsp {

enum class OmissionReason : uint8_t {
  Ignored,
  Excluded,
  Hidden,
  HiddenUntracked,
  OtherWorktree,
  OtherClone,
  Link,
  NotRegular,
  Unreadable,
  UnsupportedLanguage
};
/// Returns the text shown to users, such as `ignored by git`.
std::string_view toString(OmissionReason reason);

struct OmittedPath {
  std::string path; ///< A directory's path ends in a slash.
  OmissionReason reason;
};

struct ListedDirectory {
  /// A source file or a subdirectory.
  struct Child {
    Slice name;                  ///< In `content.packedEntries`.
    uint32_t directoryIndex = 0; ///< In `Listing::directories`; 0 for a source file.
    FileStamp stamp;
  };

  std::string path; ///< Relative to the root.
  DirectoryContent content;
  bool isReadable = false;
  bool isLocal = true;      ///< See `isLocalFileSystem`.
  bool isUnchanged = false; ///< True if its stamp equals the one in the `DirectoryCache`.
  std::vector<Child> children;
  std::vector<OmittedPath> omittedPaths;
  /// The absolute paths of the git files that determine which children are listed.
  std::vector<std::string> gitInputPaths;
};

struct Listing {
  std::vector<ListedDirectory> directories; ///< The root is first.
  std::shared_ptr<const RuleSet> rules;     ///< Those that selected the files.

  /// Calls `visit` for each source file, in path order.
  void forEachSource(llvm::function_ref<void(std::string_view path, FileStamp stamp)> visit) const;
  /// The result is sorted by path.
  std::vector<OmittedPath> getOmittedPaths() const;
};

} // namespace tracelsp
