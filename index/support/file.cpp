#include "index/support/file.h"

#include "index/support/utf8.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <dirent.h>
#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <unistd.h>

namespace tracelsp {
namespace {

using llvm::sys::RetryAfterSignal;

std::error_code getLastError() {
  return {errno, std::generic_category()};
}

std::unexpected<Error> makeFileError(std::string_view operation, std::string_view path,
                                     std::error_code cause = getLastError()) {
  return makeError(std::string("cannot ").append(operation).append(" '").append(path) + "'", cause);
}

int toStatFlags(Symlinks symlinks) {
  return symlinks == Symlinks::Follow ? 0 : AT_SYMLINK_NOFOLLOW;
}

} // namespace

Result<File> File::openRelative(int directory, const char *path, int flags, std::string fullPath) {
  const int descriptor = RetryAfterSignal(-1, [&] {
    return ::openat(directory, path, flags | O_CLOEXEC | O_NOCTTY, S_IRUSR | S_IWUSR);
  });
  if (descriptor < 0)
    return makeFileError("open", fullPath);
  return File(descriptor, std::move(fullPath));
}

Result<File> File::open(const std::string &path, int flags) {
  return openRelative(AT_FDCWD, path.c_str(), flags | O_NONBLOCK, path);
}

Result<File> File::openStream(const std::string &path) {
  return openRelative(AT_FDCWD, path.c_str(), O_RDONLY, path);
}

Result<File> File::openStandardInput() {
  constexpr const char *name = "standard input";
  const int descriptor = ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  if (descriptor < 0)
    return makeFileError("open", name);
  return File(descriptor, name);
}

File::~File() {
  if (descriptor_ >= 0)
    ::close(descriptor_);
}

Result<FileStatus> File::getStatus() const {
  FileStatus status;
  if (::fstat(descriptor_, &status) != 0)
    return makeFileError("stat", path_);
  return status;
}

Result<size_t> File::readAt(std::span<char> buffer, size_t offset) const {
  size_t total = 0;
  while (total < buffer.size()) {
    const ssize_t count = RetryAfterSignal(-1, ::pread, descriptor_, buffer.data() + total,
                                           buffer.size() - total, offset + total);
    if (count < 0)
      return makeFileError("read", path_);
    if (count == 0)
      break;
    total += count;
  }
  return total;
}

Result<size_t> File::readSome(std::span<char> buffer) const {
  const ssize_t count = RetryAfterSignal(-1, ::read, descriptor_, buffer.data(), buffer.size());
  if (count < 0)
    return makeFileError("read", path_);
  return count;
}

Result<> File::writeAt(std::string_view bytes, size_t offset) const {
  while (!bytes.empty()) {
    const ssize_t count =
        RetryAfterSignal(-1, ::pwrite, descriptor_, bytes.data(), bytes.size(), offset);
    if (count <= 0)
      return makeFileError("write", path_);
    bytes.remove_prefix(count);
    offset += count;
  }
  return {};
}

Result<> File::setMode(mode_t mode) const {
  if (::fchmod(descriptor_, mode) != 0)
    return makeFileError("change the mode of", path_);
  return {};
}

Result<> File::tryLock() const {
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0)
    return makeFileError("lock", path_);
  return {};
}

Result<File> File::openChild(const char *path, int flags) const {
  return openRelative(descriptor_, path, flags | O_NONBLOCK, joinPath(path_, path));
}

Result<FileStatus> File::getChildStatus(const char *path, Symlinks symlinks) const {
  FileStatus status;
  if (::fstatat(descriptor_, path, &status, toStatFlags(symlinks)) == 0)
    return status;
  const std::error_code cause = getLastError();
  return makeFileError("stat", joinPath(path_, path), cause);
}

Result<> File::removeChild(const char *path) const {
  if (::unlinkat(descriptor_, path, 0) == 0)
    return {};
  const std::error_code cause = getLastError();
  return makeFileError("remove", joinPath(path_, path), cause);
}

Result<> File::renameChild(const char *oldPath, const char *newPath) const {
  if (::renameat(descriptor_, oldPath, descriptor_, newPath) == 0)
    return {};
  const std::error_code cause = getLastError();
  return makeFileError("rename", joinPath(path_, oldPath), cause);
}

// fdopendir() would take ownership of the descriptor and add three system calls per directory.
Result<>
File::forEachChild(llvm::function_ref<void(std::string_view name, mode_t type)> visit) const {
  alignas(dirent64) std::array<char, size_t{32} << 10> buffer;
  while (const ssize_t size = ::getdents64(descriptor_, buffer.data(), buffer.size())) {
    if (size < 0)
      return makeFileError("list", path_);
    for (ssize_t offset = 0; offset < size;) {
      const auto &entry = *reinterpret_cast<const dirent64 *>(&buffer[offset]);
      offset += entry.d_reclen;
      const std::string_view name = entry.d_name;
      if (name == "." || name == "..")
        continue;
      if (entry.d_type != DT_UNKNOWN)
        visit(name, DTTOIF(entry.d_type));
      else if (const auto status = getChildStatus(entry.d_name, Symlinks::NoFollow))
        visit(name, status->st_mode & S_IFMT);
    }
  }
  return {};
}

Result<FileStatus> getFileStatus(const std::string &path, Symlinks symlinks) {
  FileStatus status;
  if (::fstatat(AT_FDCWD, path.c_str(), &status, toStatFlags(symlinks)) != 0)
    return makeFileError("stat", path);
  return status;
}

bool pathExists(const std::string &path) {
  return getFileStatus(path).has_value();
}

bool isDirectory(const std::string &path) {
  const Result<FileStatus> status = getFileStatus(path);
  return status && S_ISDIR(status->st_mode);
}

Result<std::string> readFile(const std::string &path, size_t maxByteCount) {
  // Opening a device can have side effects, so the file type is checked first.
  const Result<FileStatus> status = getFileStatus(path);
  if (!status)
    return makeFileError("read", path, status.error().cause);
  if (!S_ISREG(status->st_mode))
    return makeError("cannot read '" + path + "': it is not a regular file");
  if (std::cmp_greater(status->st_size, maxByteCount))
    return makeFileError("read", path, std::make_error_code(std::errc::file_too_large));
  std::string bytes(status->st_size, '\0');
  return File::open(path, O_RDONLY)
      .and_then([&](const File &file) { return file.readAt(bytes, 0); })
      .transform([&](size_t size) {
        bytes.resize(size);
        return std::move(bytes);
      });
}

Result<std::string> readTextFile(const std::string &path, size_t maxByteCount) {
  Result<std::string> bytes = readFile(path, maxByteCount);
  if (bytes && hasUtf16ByteOrderMark(*bytes))
    return decodeUtf16(*bytes).transform_error([&](const Error &error) {
      return Error{"cannot read '" + path + "': " + error.message, error.cause};
    });
  if (bytes && bytes->starts_with(utf8ByteOrderMark))
    bytes->erase(0, utf8ByteOrderMark.size());
  return bytes;
}

Result<std::vector<std::string>> listDirectory(const std::string &path) {
  std::vector<std::string> names;
  return File::open(path, O_RDONLY | O_DIRECTORY)
      .and_then([&](const File &directory) {
        return directory.forEachChild(
            [&](std::string_view name, mode_t) { names.emplace_back(name); });
      })
      .transform([&] {
        std::ranges::sort(names);
        return std::move(names);
      });
}

Result<> createPrivateDirectories(const std::string &path) {
  if (const std::error_code cause = llvm::sys::fs::create_directories(path, /*IgnoreExisting=*/true,
                                                                      llvm::sys::fs::owner_all))
    return makeFileError("create", path, cause);
  return {};
}

Result<> removeEmptyDirectory(const std::string &path) {
  if (::rmdir(path.c_str()) != 0)
    return makeFileError("remove", path);
  return {};
}

Result<std::string> getRealPath(const std::string &path) {
  std::error_code cause;
  std::string resolved = std::filesystem::canonical(path, cause);
  if (cause)
    return makeFileError("resolve", path, cause);
  return resolved;
}

Result<std::string> getWeaklyCanonicalPath(const std::string &path) {
  std::error_code cause;
  std::string resolved = std::filesystem::weakly_canonical(path, cause);
  if (cause)
    return makeFileError("resolve", path, cause);
  return resolved;
}

Result<std::string> getAbsolutePath(const std::string &path) {
  std::error_code cause;
  std::string absolute = std::filesystem::absolute(path, cause);
  if (cause)
    return makeFileError("resolve", path, cause);
  return absolute;
}

std::string expandTilde(const std::string &path) {
  llvm::SmallString<256> expanded;
  llvm::sys::fs::expand_tilde(path, expanded);
  return expanded.str().str();
}

std::string joinPath(std::string_view directory, std::string_view name) {
  std::string path;
  path.reserve(directory.size() + 1 + name.size());
  path += directory;
  if (!path.empty() && !name.empty() && path.back() != '/')
    path += '/';
  path += name;
  return path;
}

} // namespace tracelsp
