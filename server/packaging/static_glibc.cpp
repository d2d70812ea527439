// Replacements, through the linker's --wrap, for the glibc functions that the program's libraries
// reference and that are unusable in a static program.
#include <malloc.h>
#include <pwd.h>

#include <cerrno>
#include <cstdio>
#include <string_view>

namespace {

/// Searches /etc/passwd only. glibc's own lookup loads the host's NSS modules, which require the
/// glibc version that the program was linked with. The result follows `getpwnam_r`.
template <typename Predicate>
int findUser(Predicate isMatch, passwd *entry, char *buffer, size_t bufferSize, passwd **result) {
  *result = nullptr;
  std::FILE *file = std::fopen("/etc/passwd", "re");
  if (!file)
    return errno;
  int error = 0;
  do
    error = fgetpwent_r(file, entry, buffer, bufferSize, result);
  while (error == 0 && !isMatch(*entry));
  std::fclose(file);
  return error == ENOENT ? 0 : error;
}

} // namespace

extern "C" {

int __wrap_getpwnam_r(const char *name, passwd *entry, char *buffer, size_t bufferSize,
                      passwd **result) {
  const auto hasName = [&](const passwd &user) { return std::string_view(user.pw_name) == name; };
  return findUser(hasName, entry, buffer, bufferSize, result);
}

int __wrap_getpwuid_r(uid_t uid, passwd *entry, char *buffer, size_t bufferSize, passwd **result) {
  const auto hasUid = [&](const passwd &user) { return user.pw_uid == uid; };
  return findUser(hasUid, entry, buffer, bufferSize, result);
}

/// LLVM references `mallinfo2`, which would link glibc's allocator beside jemalloc. That allocator
/// is unused, so its statistics are zero.
struct mallinfo2 __wrap_mallinfo2() {
  return {};
}

} // extern "C"
