// Reads the text of a log, however it is compressed and encoded. The command line and the language
// server both read logs through this class.
#pragma once

#include "index/log/decompressor.h"
#include "index/log/log_text_decoder.h"

namespace tracelsp {

class LogStream {
public:
  explicit LogStream(File file) : path_(file.getPath()), decompressor_(std::move(file)) {}

  const std::string &getPath() const { return path_; }
  /// Returns true if `appendText` has input within `timeout`.
  bool waitForInput(std::chrono::milliseconds timeout) const {
    return decompressor_.waitForInput(timeout);
  }
  /// Blocks for one block of input and appends its text, which may be empty, to `out`. Returns
  /// false at the end of the log.
  Result<bool> appendText(std::string &out);

private:
  std::string path_;
  Decompressor decompressor_;
  LogTextDecoder decoder_;
};

/// Returns the text of the regular file at `path`. Fails with `std::errc::file_too_large` if the
/// file or its text has more than `maxByteCount` bytes.
Result<std::string> readLogFile(const std::string &path, size_t maxByteCount);

} // namespace tracelsp
