// Lists the entries of one directory that are relevant to the index.
#pragma once

#include "index/model/indexed_file.h"
#include "index/support/file.h"

#include <optional>
#include <unordered_map>

namespace tracelsp {

class RuleSet;

enum class DirectoryEntryKind : char {
  Source = 's',
  Directory = 'd',
  Link = 'l',
  Special = 'x',           ///< A FIFO, a socket or a device with the name of a source file.
  UnsupportedSource = 'u', ///< A source file of a language that no front end reads.
  IgnoreFile = 'i',
  Git = 'g',
};

struct DirectoryEntry {
  DirectoryEntryKind kind;
  std::string_view name; ///< NUL-terminated.
};

struct DirectoryContent {
  FileStamp stamp;
  /// For each entry: its kind, its name and a NUL. Git's files come first. The other entries are
  /// ordered so that a depth-first traversal yields sorted paths.
  std::string packedEntries;

  bool operator==(const DirectoryContent &) const = default;
};

/// Keyed by path relative to the root. A directory with an unchanged stamp is not listed again,
/// which halves the cost of a walk.
using DirectoryCache = std::unordered_map<std::string, DirectoryContent>;

/// Returns the value of `DirectoryContent::packedEntries` for `directory`. The catalog rules in
/// `rules` add files to it.
Result<std::string> readPackedEntries(const File &directory, const RuleSet &rules);

/// Removes the first entry from `packedEntries` and returns it.
std::optional<DirectoryEntry> takeEntry(std::string_view &packedEntries);

/// Returns true if the file system of `directory` is known to update a directory's stamp whenever
/// its entries change, and to report every change to inotify. Network file systems and FAT are not.
bool isLocalFileSystem(const File &directory);

} // namespace tracelsp
