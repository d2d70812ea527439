#include "index/workspace/source_prefetcher.h"

#include <algorithm>
#include <cerrno>
#include <fcntl.h>
#include <sys/uio.h>

namespace tracelsp {
namespace {

/// Returns true if reading the first byte of `file` would wait for a device.
bool isUncached(const File &file) {
  char byte = 0;
  const iovec buffer = {&byte, 1};
  return ::preadv2(file.getDescriptor(), &buffer, 1, 0, RWF_NOWAIT) < 0 && errno == EAGAIN;
}

} // namespace

SourcePrefetcher::SourcePrefetcher(const std::string &root, std::span<const std::string> paths)
    : root_(File::open(root, O_RDONLY | O_DIRECTORY)),
      paths_(std::from_range, paths.subspan(std::min(lookahead, paths.size()))) {}

Result<File> SourcePrefetcher::openSource(const std::string &path) const {
  return root_.and_then(
      [&](const File &root) { return root.openChild(path.c_str(), O_RDONLY | O_NOFOLLOW); });
}

size_t SourcePrefetcher::prefetchAhead(size_t readCount) const {
  if (readCount % groupSize != 0 || readCount >= paths_.size() ||
      !openSource(paths_[readCount]).transform(isUncached).value_or(false))
    return 0;
  const size_t count = std::min(groupSize, paths_.size() - readCount);
  for (const std::string &path : std::span(paths_).subspan(readCount, count))
    if (const Result<File> file = openSource(path))
      ::posix_fadvise(file->getDescriptor(), 0, 0, POSIX_FADV_WILLNEED);
  return count;
}

} // namespace tracelsp
