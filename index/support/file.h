// The project's one file API. Every error names the operation and the path, and keeps `errno` as
// its cause.
//
// It calls POSIX directly. LLVM's `MemoryBuffer` maps large files, so a concurrent truncation
// raises SIGBUS; its `writeToOutput` renames without checking for write errors; and neither LLVM
// nor `std::filesystem` opens a path relative to a directory descriptor.
#pragma once

#include "index/support/error.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <sys/stat.h>
#include <utility>
#include <vector>

namespace tracelsp {

using FileStatus = struct stat;

/// Whether the status of a symbolic link is that of its target or of the link itself.
enum class Symlinks : bool { Follow, NoFollow };

/// An open file or directory. The destructor closes it. Any thread may call the const methods.
class File {
public:
  /// `flags` are those of open(2). Never blocks on a FIFO; a created file has mode 0600.
  static Result<File> open(const std::string &path, int flags);
  /// Opens `path` for blocking sequential reads. It may be a FIFO or a terminal.
  static Result<File> openStream(const std::string &path);
  /// Returns a duplicate of descriptor 0, for sequential reads.
  static Result<File> openStandardInput();

  File(File &&other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)), path_(std::move(other.path_)) {}
  File &operator=(File &&other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    std::swap(path_, other.path_);
    return *this;
  }
  ~File();

  /// For poll(2), mmap(2) and other calls that this class does not wrap.
  int getDescriptor() const { return descriptor_; }
  const std::string &getPath() const { return path_; }
  Result<FileStatus> getStatus() const;

  /// Returns the number of bytes read, which is less than `buffer.size()` only at end of file.
  Result<size_t> readAt(std::span<char> buffer, size_t offset) const;
  /// Performs one read(2) at the current position. Returns 0 at end of file.
  Result<size_t> readSome(std::span<char> buffer) const;
  Result<> writeAt(std::string_view bytes, size_t offset) const;
  Result<> setMode(mode_t mode) const;
  /// Takes an exclusive advisory lock without blocking. Closing the file releases it.
  Result<> tryLock() const;

  // The remaining methods are for a directory; each `path` is relative to it.

  Result<File> openChild(const char *path, int flags) const;
  Result<FileStatus> getChildStatus(const char *path, Symlinks symlinks) const;
  Result<> removeChild(const char *path) const;
  Result<> renameChild(const char *oldPath, const char *newPath) const;
  /// Calls `visit` for each entry except `.` and `..`, from the current position. `name` is
  /// NUL-terminated, and `type` is the `S_IFMT` bits of the entry itself, not of a link's target.
  Result<> forEachChild(llvm::function_ref<void(std::string_view name, mode_t type)> visit) const;

private:
  File(int descriptor, std::string path) : descriptor_(descriptor), path_(std::move(path)) {}
  static Result<File> openRelative(int directory, const char *path, int flags,
                                   std::string fullPath);

  int descriptor_;
  std::string path_;
};

Result<FileStatus> getFileStatus(const std::string &path, Symlinks symlinks = Symlinks::Follow);
bool pathExists(const std::string &path);
bool isDirectory(const std::string &path);

/// Returns the bytes of the regular file at `path`. Fails for any other file type, and with
/// `std::errc::file_too_large` if it has more than `maxByteCount` bytes.
Result<std::string> readFile(const std::string &path, size_t maxByteCount);
/// As `readFile`, but converts UTF-16 with a byte order mark to UTF-8, and removes a UTF-8 one.
Result<std::string> readTextFile(const std::string &path, size_t maxByteCount);

/// Returns the names of the entries of the directory at `path`, sorted.
Result<std::vector<std::string>> listDirectory(const std::string &path);
/// Creates `path` and its missing ancestors with mode 0700.
Result<> createPrivateDirectories(const std::string &path);
Result<> removeEmptyDirectory(const std::string &path);

/// Returns the absolute form of `path` with symbolic links resolved. Fails if it does not exist.
Result<std::string> getRealPath(const std::string &path);
/// As `getRealPath`, but trailing components that do not exist are normalized lexically.
Result<std::string> getWeaklyCanonicalPath(const std::string &path);
/// Prefixes a relative `path` with the current directory. Does not resolve symbolic links.
Result<std::string> getAbsolutePath(const std::string &path);

/// Replaces a leading `~` or `~user` with that home directory, if it exists.
std::string expandTilde(const std::string &path);

/// Returns `directory/name`, or the other operand if one is empty.
std::string joinPath(std::string_view directory, std::string_view name);

} // namespace tracelsp
