#include "index/workspace/directory_entries.h"

#include "index/frontend/frontend_registry.h"
#include "index/support/string_search.h"

#include <algorithm>
#include <array>
#include <linux/magic.h>
#include <sys/vfs.h>

namespace tracelsp {
namespace {

bool hasProgramExtension(std::string_view name) {
  static constexpr auto extensions = std::to_array<std::string_view>(
      {"cs", "dart", "erl", "ex", "f90", "hs", "kt", "lua", "php", "rb", "scala", "swift", "zig"});
  return std::ranges::binary_search(extensions, getExtension(name));
}

std::optional<DirectoryEntryKind> classifyEntry(std::string_view name, mode_t type,
                                                const RuleSet &rules) {
  using enum DirectoryEntryKind;
  if (name == ".git")
    return Git;
  if (S_ISDIR(type))
    return Directory;
  if (S_ISLNK(type))
    return Link;
  if (S_ISREG(type) && name == ".gitignore")
    return IgnoreFile;
  if (!isIndexedPath(name, rules))
    return S_ISREG(type) && hasProgramExtension(name) ? std::optional(UnsupportedSource)
                                                      : std::nullopt;
  return S_ISREG(type) ? Source : Special;
}

struct SortableEntry {
  DirectoryEntryKind kind;
  std::string sortKey; ///< The name, followed by a slash for a directory.
};

std::string packEntries(std::vector<SortableEntry> &entries) {
  using enum DirectoryEntryKind;
  std::ranges::sort(entries, {}, &SortableEntry::sortKey);
  std::string gitEntries;
  std::string otherEntries;
  for (const auto &[kind, sortKey] : entries) {
    std::string &packed = kind == Git || kind == IgnoreFile ? gitEntries : otherEntries;
    packed += static_cast<char>(kind);
    packed.append(sortKey, 0, sortKey.size() - (kind == Directory ? 1 : 0));
    packed += '\0';
  }
  return gitEntries + otherEntries;
}

} // namespace

Result<std::string> readPackedEntries(const File &directory, const RuleSet &rules) {
  std::vector<SortableEntry> entries;
  return directory
      .forEachChild([&](std::string_view name, mode_t type) {
        if (const std::optional<DirectoryEntryKind> kind = classifyEntry(name, type, rules))
          entries.push_back(
              {*kind, std::string(name) + (kind == DirectoryEntryKind::Directory ? "/" : "")});
      })
      .transform([&] { return packEntries(entries); });
}

std::optional<DirectoryEntry> takeEntry(std::string_view &packedEntries) {
  const size_t end = packedEntries.find('\0', 1);
  if (end == std::string_view::npos)
    return std::nullopt;
  const DirectoryEntry entry = {static_cast<DirectoryEntryKind>(packedEntries.front()),
                                packedEntries.substr(1, end - 1)};
  packedEntries.remove_prefix(end + 1);
  return entry;
}

bool isLocalFileSystem(const File &directory) {
  constexpr uint32_t zfsMagic = 0x2FC12FC1;
  constexpr uint32_t bcachefsMagic = 0xCA451A4E;
  constexpr std::array<uint32_t, 8> localTypes = {
      EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC,       BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,
      TMPFS_MAGIC,      OVERLAYFS_SUPER_MAGIC, zfsMagic,          bcachefsMagic};
  struct statfs fileSystem{};
  return ::fstatfs(directory.getDescriptor(), &fileSystem) == 0 &&
         std::ranges::contains(localTypes, static_cast<uint32_t>(fileSystem.f_type));
}

} // namespace tracelsp
