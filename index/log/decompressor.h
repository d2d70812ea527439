// Reads a file or a pipe that may be compressed with gzip, xz, zstd, bzip2 or lz4.
//
// libarchive recognizes and decodes the formats, in process. Uncompressed input bypasses it after
// recognition, because its internal buffering would hide pending data from `waitForInput`.
#pragma once

#include "index/support/file.h"

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct archive;

namespace tracelsp {

class Decompressor {
public:
  /// Reads nothing until `readBlock` is called.
  explicit Decompressor(File file);
  Decompressor(const Decompressor &) = delete;
  Decompressor &operator=(const Decompressor &) = delete;
  ~Decompressor();

  /// Returns true if `readBlock` has data within `timeout`. Always true for compressed input.
  bool waitForInput(std::chrono::milliseconds timeout) const;
  /// Blocks for the next bytes, which are valid until the next call. Empty at the end.
  Result<std::string_view> readBlock();

private:
  enum class ReadMode : uint8_t { Undetected, Plain, Compressed };

  Result<std::string_view> readFileBlock();
  Result<std::string_view> readForArchive();
  Result<std::string_view> readFirstBlock();
  std::unexpected<Error> makeArchiveError() const;

  File file_;
  ReadMode mode_ = ReadMode::Undetected;
  std::vector<char> buffer_;
  std::string probedBytes_; ///< What libarchive read to recognize the format.
  bool isAtEnd_ = false;    ///< A terminal reports the end of its input only once.
  std::optional<Error> fileError_;
  std::unique_ptr<archive, int (*)(archive *)> archive_;
};

} // namespace tracelsp
