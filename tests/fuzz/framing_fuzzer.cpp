// Takes any bytes as a client's stream, through framing and JSON-RPC to URIs and edits.
#include "protocol/connection.h"
#include "protocol/notifications.h"
#include "protocol/text_document.h"
#include "protocol/uri.h"

#include <cstdlib>

namespace {

using namespace tracelsp;
using namespace tracelsp::protocol;

constexpr size_t maxBodyBytes = 2048;

void require(bool condition) {
  if (!condition)
    std::abort();
}

std::vector<MessageFrame> splitFrames(std::string_view stream, size_t chunk) {
  FrameReader reader(maxBodyBytes);
  std::vector<MessageFrame> frames;
  for (size_t at = 0; at < stream.size(); at += chunk)
    for (MessageFrame &frame : reader.feed(stream.substr(at, chunk)))
      frames.push_back(std::move(frame));
  return frames;
}

void applyChanges(const DidChangeParams &params, TextDocument &document) {
  if (const auto path = convertUriToPath(params.textDocument.uri))
    require(convertUriToPath(convertPathToUri(*path)) == path);
  for (const ContentChange &change : params.contentChanges) {
    document.replace(change.range.value_or(DocumentRange()), change.text);
    require(TextDocument(document.getText()).getLineCount() == document.getLineCount());
  }
}

/// Checks that any `frame` gets exactly one valid response with the same id.
void checkReply(const MessageFrame &frame, TextDocument &document) {
  const IncomingMessage incoming = decodeMessage(frame);
  size_t replyCount = 0;
  Connection connection([&](std::string_view sent) {
    const IncomingMessage reply = decodeMessage(FrameReader().feed(sent).at(0));
    require(reply.kind == IncomingKind::Response && reply.id == incoming.id);
    ++replyCount;
  });
  Reply reply(connection, incoming.id);
  if (incoming.error)
    reply.sendError(*incoming.error);
  reply.send(decodeJson<DidChangeParams>(incoming.params).transform([&](const auto &params) {
    applyChanges(params, document);
    return frame.body;
  }));
  require(replyCount == 1);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const std::string_view stream(reinterpret_cast<const char *>(data), size);
  std::vector<MessageFrame> frames = splitFrames(stream, size + 1);
  require(frames == splitFrames(stream, 1 + size % 7));
  // Most mutations break a length, so the bytes are also tried as one body.
  frames.push_back({.body = std::string(stream)});
  TextDocument document;
  for (const MessageFrame &frame : frames)
    checkReply(frame, document);
  return 0;
}
