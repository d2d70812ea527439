// LSP's base protocol: headers, an empty line, then a body of `Content-Length` bytes. Debian
// packages no library for it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp::protocol {

inline constexpr size_t maxMessageBytes = size_t{1} << 30;

struct MessageFrame {
  std::string body;
  std::string errorMessage; ///< Empty unless the headers are invalid; there is then no body.
  bool isUtf8 = true;       ///< False if `Content-Type` names another charset.

  bool operator==(const MessageFrame &) const = default;
};

/// Splits a stream into frames, independently of how it is chunked. After an invalid frame it
/// resynchronizes at the next `Content-Length`. It allocates only for bytes that have arrived.
class FrameReader {
public:
  explicit FrameReader(size_t maxBodyBytes = maxMessageBytes) : maxBodyBytes_(maxBodyBytes) {}

  /// Returns the frames that `bytes` completes.
  std::vector<MessageFrame> feed(std::string_view bytes);

private:
  void parseHeaderLine(std::vector<MessageFrame> &frames);
  void finishHeaders(std::vector<MessageFrame> &frames);

  size_t maxBodyBytes_;
  std::string headerLine_; ///< The tail of the incomplete header line.
  std::string contentLength_;
  bool hasHeaders_ = false;
  bool isUtf8_ = true;
  std::string body_;
  size_t remainingBodyBytes_ = 0;
  bool isSkippingBody_ = false;
};

std::string encodeFrame(std::string_view body);

} // namespace tracelsp::protocol
