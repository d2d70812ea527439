#include "index/workspace/source_reader.h"

#include "index/support/file.h"
#include "index/support/utf8.h"
#include "index/workspace/file_stamp.h"

#include <algorithm>
#include <fcntl.h>

namespace tracelsp {
namespace {

/// Returns true if `bytes` start with a NUL among many other control bytes. A NUL alone is allowed.
bool isBinary(std::string_view bytes) {
  const std::string_view prefix = bytes.substr(0, 4096);
  if (!prefix.contains('\0'))
    return false;
  const size_t controlCount = std::ranges::count_if(prefix, [](unsigned char byte) {
    return byte < '\t' || (byte > '\r' && byte < ' ' && byte != '\033');
  });
  return controlCount > 2 && controlCount * 32 > prefix.size();
}

/// Returns the first `size` bytes of `buffer` as UTF-8, or nothing if they are binary.
std::optional<std::string_view> decodeSourceText(std::string &buffer, size_t size) {
  std::string_view text(buffer.data(), size);
  if (hasUtf16ByteOrderMark(text)) {
    Result<std::string> converted = decodeUtf16(text);
    if (!converted)
      return std::nullopt;
    text = buffer = std::move(*converted);
  }
  return isBinary(text) ? std::nullopt : std::optional(text);
}

std::optional<SourceFile> classifyOpenError(const File &root, const std::string &path,
                                            std::error_code cause) {
  if (cause == std::errc::no_such_file_or_directory || cause == std::errc::not_a_directory ||
      cause == std::errc::too_many_symbolic_link_levels)
    return std::nullopt;
  // EACCES persists until the file's status changes. Without a stamp, other errors are retried.
  SourceFile source = {.skip = SkipReason::Unreadable};
  if (cause == std::errc::permission_denied)
    if (const Result<FileStatus> status = root.getChildStatus(path.c_str(), Symlinks::Follow))
      source.stamp = getStampToStore(*status);
  return source;
}

std::optional<SourceFile> readSourceFile(const File &root, const std::string &path,
                                         std::string &buffer) {
  const Result<File> file = root.openChild(path.c_str(), O_RDONLY | O_NOFOLLOW);
  const Result<FileStatus> status = file.and_then(&File::getStatus);
  if (!status)
    return classifyOpenError(root, path, status.error().cause);
  const FileStamp stamp = getStampToStore(*status);
  if (!S_ISREG(status->st_mode))
    return SourceFile{.stamp = stamp, .skip = SkipReason::NotRegular};
  if (stamp.size > maxSourceSize)
    return SourceFile{.stamp = stamp, .skip = SkipReason::TooLarge};

  // A file that is resized during the read no longer has this stamp, so it is read again.
  if (buffer.size() < stamp.size) {
    buffer.clear();
    buffer.resize(stamp.size);
  }
  const Result<size_t> size = file->readAt({buffer.data(), stamp.size}, 0);
  if (!size)
    return SourceFile{.skip = SkipReason::Unreadable};
  if (const std::optional<std::string_view> text = decodeSourceText(buffer, *size))
    return SourceFile{.text = *text, .stamp = stamp};
  return SourceFile{.stamp = stamp, .skip = SkipReason::Binary};
}

/// All roots without a configuration file share one rule set.
const Config &getDefaultConfig() {
  static const Config config = parseConfig("");
  return config;
}

Config makeDefaultConfig(std::string diagnostic) {
  Config config = getDefaultConfig();
  config.problems.push_back({.message = std::move(diagnostic)});
  return config;
}

} // namespace

SourceReader makeDiskReader(const std::string &root) {
  const auto directory = std::make_shared<Result<File>>(File::open(root, O_RDONLY | O_DIRECTORY));
  return [directory, loader = makeDiskTextLoader(root)](const std::string &path,
                                                        std::string &buffer) {
    std::optional<SourceFile> source =
        *directory ? readSourceFile(**directory, path, buffer) : std::nullopt;
    // A racy stamp cannot show later that the file is unchanged, so its text is kept.
    if (source && source->skip == SkipReason::None)
      source->textLoader = source->stamp.change == racyChange
                               ? makeMemoryTextLoader(std::make_shared<std::string>(source->text))
                               : loader;
    return source;
  };
}

std::shared_ptr<const TextLoader> makeDiskTextLoader(const std::string &root) {
  return std::make_shared<const TextLoader>(
      [root](const IndexedFile &file) -> std::optional<std::string> {
        const Result<File> directory = File::open(root, O_RDONLY | O_DIRECTORY);
        std::string buffer;
        const std::optional<SourceFile> source =
            directory ? readSourceFile(*directory, file.path, buffer) : std::nullopt;
        if (!source || source->skip != SkipReason::None || !isUnchanged(file.stamp, source->stamp))
          return std::nullopt;
        buffer.resize(source->text.size());
        return buffer;
      });
}

Config readConfig(const std::string &root) {
  const std::string path = joinPath(root, configFileName);
  if (!getFileStatus(path, Symlinks::NoFollow))
    return getDefaultConfig();
  Result<std::string> bytes = readFile(path, maxConfigSize);
  if (!bytes)
    return makeDefaultConfig(Error{
        "cannot be read: it must be a readable, regular file of at most 4 MB", bytes.error().cause}
                                 .toString());
  if (const std::optional<std::string_view> text = decodeSourceText(*bytes, bytes->size()))
    return parseConfig(*text);
  return makeDefaultConfig("is " + std::string(toString(SkipReason::Binary)) +
                           "; save it as UTF-8");
}

std::string_view toString(SkipReason reason) {
  switch (reason) {
  case SkipReason::Unreadable:
    return "unreadable";
  case SkipReason::NotRegular:
    return "not a regular file";
  case SkipReason::Binary:
    return "binary, or UTF-16 without a byte order mark";
  case SkipReason::TooLarge:
    return "larger than 256 MB";
  case SkipReason::None:
    break;
  }
  return {};
}

} // namespace tracelsp
