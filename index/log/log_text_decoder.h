// Converts the bytes of a log to text with LF line terminators, however they are split into blocks.
//
// - UTF-16 with a byte order mark becomes UTF-8, and a UTF-8 byte order mark is removed.
// - A run of NULs, as `copytruncate` or a crash leaves, is removed at the start of a line and
//   becomes one NUL elsewhere.
// - If the first `lineEndingProbeBytes` of text have no LF, each CR is a line terminator.
#pragma once

#include "index/support/error.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace tracelsp {

inline constexpr size_t lineEndingProbeBytes = size_t{64} << 10;

class LogTextDecoder {
public:
  /// Appends the text of `bytes` to `out`, retaining what depends on later bytes. Empty `bytes`
  /// mark the end of the log. Fails for UTF-32, a zip archive, or unmarked or invalid UTF-16.
  Result<> decodeBlock(std::string_view bytes, std::string &out);

private:
  enum class LogEncoding : uint8_t { Undetected, Bytes, Utf16 };
  enum class LineTerminator : uint8_t { Undetected, Lf, Cr };

  Result<> decodeUtf16Block(bool isLast, std::string &out);
  void appendWithoutNulRuns(std::string_view text, std::string &out);
  void appendLines(std::string_view text, std::string &out);
  void selectLineTerminator(std::string &out);

  LogEncoding encoding_ = LogEncoding::Undetected;
  /// The undecoded bytes. For UTF-16, they start with the byte order mark.
  std::string pendingBytes_;
  LineTerminator lineTerminator_ = LineTerminator::Undetected;
  std::string firstLine_;  ///< Retained until `lineTerminator_` is detected.
  bool skipsNul_ = true;   ///< The previous byte was a NUL or a line terminator.
  bool isAfterCr_ = false; ///< With CR terminators: the previous byte was a CR.
};

} // namespace tracelsp
