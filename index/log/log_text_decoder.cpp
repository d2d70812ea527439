#include "index/log/log_text_decoder.h"

#include "index/support/utf8.h"

#include <algorithm>
#include <utility>

namespace tracelsp {
namespace {

/// The bytes that `checkLogSignature` examines.
constexpr size_t logSignatureBytes = 6;

Result<> checkLogSignature(std::string_view start) {
  using namespace std::string_view_literals;
  const auto hasWideAscii = [&](size_t zero) {
    return start.size() >= logSignatureBytes && start[zero] == 0 && start[zero + 2] == 0 &&
           start[zero + 4] == 0 && start[1 - zero] != 0 && start[3 - zero] != 0;
  };
  if (start.starts_with("\xff\xfe\0\0"sv) || start.starts_with("\0\0\xfe\xff"sv))
    return makeError("it is encoded as UTF-32; pipe it through 'iconv -f UTF-32 -t UTF-8'");
  if (hasWideAscii(0) || hasWideAscii(1))
    return makeError(std::string("it is encoded as UTF-16 without a byte order mark; pipe it "
                                 "through 'iconv -f UTF-16") +
                     (hasWideAscii(0) ? "BE" : "LE") + " -t UTF-8'");
  if (start.starts_with("PK\x03\x04"))
    return makeError("it is a zip archive; pipe it through 'funzip'");
  return {};
}

} // namespace

Result<> LogTextDecoder::decodeBlock(std::string_view bytes, std::string &out) {
  const bool isLast = bytes.empty();
  if (encoding_ != LogEncoding::Bytes)
    pendingBytes_ += bytes;
  if (encoding_ == LogEncoding::Undetected) {
    if (!isLast && pendingBytes_.size() < logSignatureBytes && !pendingBytes_.contains('\n'))
      return {};
    if (Result<> result = checkLogSignature(pendingBytes_); !result)
      return result;
    encoding_ = hasUtf16ByteOrderMark(pendingBytes_) ? LogEncoding::Utf16 : LogEncoding::Bytes;
    bytes = pendingBytes_;
    if (bytes.starts_with(utf8ByteOrderMark))
      bytes.remove_prefix(utf8ByteOrderMark.size());
  }
  Result<> result;
  if (encoding_ == LogEncoding::Utf16)
    result = decodeUtf16Block(isLast, out);
  else
    appendWithoutNulRuns(bytes, out);
  if (lineTerminator_ == LineTerminator::Undetected && (isLast || !result))
    selectLineTerminator(out);
  return result;
}

Result<> LogTextDecoder::decodeUtf16Block(bool isLast, std::string &out) {
  constexpr size_t unitBytes = 2;
  size_t end = pendingBytes_.size();
  if (!isLast) {
    end -= end % unitBytes;
    const bool isLittleEndian = pendingBytes_.front() == '\xff';
    const bool endsInHighSurrogate = (pendingBytes_[end - (isLittleEndian ? 1 : 2)] & 0xFC) == 0xD8;
    end -= endsInHighSurrogate ? unitBytes : 0;
  }
  return decodeUtf16(std::string_view(pendingBytes_).substr(0, end))
      .transform([&](const std::string &text) {
        pendingBytes_.erase(unitBytes, end - unitBytes);
        appendWithoutNulRuns(text, out);
      });
}

void LogTextDecoder::appendWithoutNulRuns(std::string_view text, std::string &out) {
  while (true) {
    if (skipsNul_)
      text.remove_prefix(std::min(text.find_first_not_of('\0'), text.size()));
    if (text.empty())
      return;
    std::string_view piece = text.substr(0, text.find('\0'));
    if (piece.size() < text.size() && !piece.ends_with('\n') && !piece.ends_with('\r'))
      piece = text.substr(0, piece.size() + 1);
    skipsNul_ = piece.ends_with('\0') || piece.ends_with('\n') || piece.ends_with('\r');
    appendLines(piece, out);
    text.remove_prefix(piece.size());
  }
}

void LogTextDecoder::appendLines(std::string_view text, std::string &out) {
  if (lineTerminator_ == LineTerminator::Lf) {
    out += text;
  } else if (lineTerminator_ == LineTerminator::Cr) {
    for (const char byte : text)
      if (!std::exchange(isAfterCr_, byte == '\r') || byte != '\n')
        out += byte == '\r' ? '\n' : byte;
  } else {
    firstLine_ += text;
    if (text.contains('\n') || firstLine_.size() >= lineEndingProbeBytes)
      selectLineTerminator(out);
  }
}

void LogTextDecoder::selectLineTerminator(std::string &out) {
  const std::string text = std::exchange(firstLine_, {});
  const std::string_view probe = std::string_view(text).substr(0, lineEndingProbeBytes);
  lineTerminator_ =
      probe.contains('\r') && !probe.contains('\n') ? LineTerminator::Cr : LineTerminator::Lf;
  appendLines(text, out);
}

} // namespace tracelsp
