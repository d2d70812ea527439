#include "index/log/log_stream.h"

#include <fcntl.h>
#include <utility>

namespace tracelsp {

Result<bool> LogStream::appendText(std::string &out) {
  return decompressor_.readBlock().and_then([&](std::string_view block) -> Result<bool> {
    if (const Result<> result = decoder_.decodeBlock(block, out); !result)
      return makeError("cannot read '" + path_ + "': " + result.error().toString());
    return !block.empty();
  });
}

Result<std::string> readLogFile(const std::string &path, size_t maxByteCount) {
  const auto sizeError =
      makeError("cannot read '" + path + "'", make_error_code(std::errc::file_too_large));
  // Opening a device can have side effects, so the type is checked first.
  const Result<FileStatus> status = getFileStatus(path);
  if (!status)
    return std::unexpected(status.error());
  if (!S_ISREG(status->st_mode))
    return makeError("cannot read '" + path + "': it is not a regular file");
  if (std::cmp_greater(status->st_size, maxByteCount))
    return sizeError;
  Result<File> file = File::open(path, O_RDONLY);
  if (!file)
    return std::unexpected(file.error());

  LogStream stream(std::move(*file));
  std::string text;
  while (true) {
    const Result<bool> hasMore = stream.appendText(text);
    if (!hasMore)
      return std::unexpected(hasMore.error());
    if (text.size() > maxByteCount)
      return sizeError;
    if (!*hasMore)
      return text;
  }
}

} // namespace tracelsp
