#include "index/log/decompressor.h"

#include <archive.h>
#include <poll.h>

namespace tracelsp {
namespace {

constexpr size_t fileBlockBytes = size_t{256} << 10;
/// More than libarchive reads to recognize any of the formats.
constexpr size_t maxSignatureBytes = 32;

} // namespace

Decompressor::Decompressor(File file)
    : file_(std::move(file)), buffer_(fileBlockBytes),
      archive_(archive_read_new(), archive_read_free) {}

Decompressor::~Decompressor() = default;

bool Decompressor::waitForInput(std::chrono::milliseconds timeout) const {
  pollfd input = {.fd = file_.getDescriptor(), .events = POLLIN};
  return mode_ == ReadMode::Compressed || isAtEnd_ ||
         ::poll(&input, 1, static_cast<int>(timeout.count())) > 0;
}

Result<std::string_view> Decompressor::readFileBlock() {
  while (!isAtEnd_) {
    const Result<size_t> size = file_.readSome(buffer_);
    if (size) {
      isAtEnd_ = *size == 0;
      return std::string_view(buffer_.data(), *size);
    }
    if (size.error().cause != std::errc::resource_unavailable_try_again)
      return std::unexpected(size.error());
    pollfd input = {.fd = file_.getDescriptor(), .events = POLLIN};
    ::poll(&input, 1, -1);
  }
  return {};
}

Result<std::string_view> Decompressor::readForArchive() {
  if (mode_ == ReadMode::Compressed)
    return readFileBlock();
  // A short first line of a live log must not wait for the rest of a signature.
  if (probedBytes_.size() < maxSignatureBytes && probedBytes_.ends_with('\n'))
    return {};
  return readFileBlock().transform([&](std::string_view block) {
    probedBytes_ += block;
    return block;
  });
}

Result<std::string_view> Decompressor::readFirstBlock() {
  // These return `ARCHIVE_WARN` if libarchive would run an external program for the format.
  for (const auto enableFormat :
       {archive_read_support_filter_gzip, archive_read_support_filter_xz,
        archive_read_support_filter_zstd, archive_read_support_filter_bzip2,
        archive_read_support_filter_lz4, archive_read_support_format_raw,
        archive_read_support_format_empty})
    if (enableFormat(archive_.get()) != ARCHIVE_OK)
      return makeArchiveError();

  const auto read = [](archive * /*archive*/, void *data, const void **bytes) -> la_ssize_t {
    Decompressor &self = *static_cast<Decompressor *>(data);
    const Result<std::string_view> block = self.readForArchive();
    if (!block) {
      self.fileError_ = block.error();
      return ARCHIVE_FATAL;
    }
    *bytes = block->data();
    return std::ssize(*block);
  };
  if (archive_read_open(archive_.get(), this, nullptr, read, nullptr) != ARCHIVE_OK)
    return makeArchiveError();
  if (archive_filter_code(archive_.get(), 0) == ARCHIVE_FILTER_NONE) {
    mode_ = ReadMode::Plain;
    return probedBytes_;
  }
  mode_ = ReadMode::Compressed;
  archive_entry *entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  if (status == ARCHIVE_EOF)
    return {};
  if (status != ARCHIVE_OK)
    return makeArchiveError();
  return readBlock();
}

Result<std::string_view> Decompressor::readBlock() {
  if (mode_ != ReadMode::Compressed)
    return mode_ == ReadMode::Plain ? readFileBlock() : readFirstBlock();
  const void *bytes = nullptr;
  size_t size = 0;
  la_int64_t offset = 0;
  const int status = archive_read_data_block(archive_.get(), &bytes, &size, &offset);
  if (status != ARCHIVE_OK && status != ARCHIVE_EOF)
    return makeArchiveError();
  return std::string_view(static_cast<const char *>(bytes), size);
}

std::unexpected<Error> Decompressor::makeArchiveError() const {
  if (fileError_)
    return std::unexpected(*fileError_);
  const char *description = archive_error_string(archive_.get());
  return makeError("cannot decompress '" + file_.getPath() +
                   "': " + (description ? description : "the data is corrupt or truncated"));
}

} // namespace tracelsp
