#include "protocol/framing.h"

#include <llvm/ADT/StringRef.h>

#include <utility>

namespace tracelsp::protocol {
namespace {

constexpr size_t maxHeaderLineBytes = 1024;

/// Also accepts `utf8`, the spelling of older LSP versions.
bool allowsUtf8(llvm::StringRef contentType) {
  constexpr llvm::StringLiteral name = "charset=";
  const size_t at = contentType.find_insensitive(name);
  if (at == llvm::StringRef::npos)
    return true;
  const llvm::StringRef charset = contentType.substr(at + name.size()).split(';').first.trim(" \"");
  return charset.equals_insensitive("utf-8") || charset.equals_insensitive("utf8");
}

} // namespace

std::vector<MessageFrame> FrameReader::feed(std::string_view bytes) {
  std::vector<MessageFrame> frames;
  while (!bytes.empty()) {
    if (remainingBodyBytes_ > 0) {
      const std::string_view chunk = bytes.substr(0, remainingBodyBytes_);
      bytes.remove_prefix(chunk.size());
      remainingBodyBytes_ -= chunk.size();
      if (isSkippingBody_)
        continue;
      body_ += chunk;
      if (remainingBodyBytes_ == 0)
        frames.push_back({.body = std::exchange(body_, {}), .isUtf8 = isUtf8_});
      continue;
    }
    const size_t newline = bytes.find('\n');
    headerLine_ += bytes.substr(0, newline);
    if (headerLine_.size() > maxHeaderLineBytes)
      headerLine_.erase(0, headerLine_.size() - maxHeaderLineBytes);
    if (newline == std::string_view::npos)
      break;
    bytes.remove_prefix(newline + 1);
    parseHeaderLine(frames);
    headerLine_.clear();
  }
  return frames;
}

void FrameReader::parseHeaderLine(std::vector<MessageFrame> &frames) {
  const llvm::StringRef line = llvm::StringRef(headerLine_).trim();
  if (line.empty()) {
    if (std::exchange(hasHeaders_, false))
      finishHeaders(frames);
    return;
  }
  if (!std::exchange(hasHeaders_, true))
    isUtf8_ = true;
  if (line.starts_with_insensitive("content-type:"))
    isUtf8_ = allowsUtf8(line);
  // The header may follow the remainder of a body whose declared length was too short.
  constexpr llvm::StringLiteral name = "content-length:";
  if (const size_t at = line.rfind_insensitive(name); at != llvm::StringRef::npos)
    contentLength_ = line.drop_front(at + name.size()).trim();
}

void FrameReader::finishHeaders(std::vector<MessageFrame> &frames) {
  size_t length = 0;
  if (llvm::StringRef(std::exchange(contentLength_, {})).getAsInteger(10, length)) {
    frames.push_back({.errorMessage = "the message has no valid Content-Length header"});
    return;
  }
  remainingBodyBytes_ = length;
  isSkippingBody_ = length > maxBodyBytes_;
  if (isSkippingBody_)
    frames.push_back({.errorMessage = "the message body has " + std::to_string(length) +
                                      " bytes; the limit is " + std::to_string(maxBodyBytes_)});
  else if (length == 0)
    frames.emplace_back();
}

std::string encodeFrame(std::string_view body) {
  return ("Content-Length: " + std::to_string(body.size()) + "\r\n\r\n").append(body);
}

} // namespace tracelsp::protocol
