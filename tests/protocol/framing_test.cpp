#include "protocol/framing.h"

#include <gmock/gmock.h>

namespace tracelsp::protocol {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Returns the bodies, with `!` for an invalid frame. Also checks that feeding `stream` one byte at
/// a time gives the same frames.
std::vector<std::string> readBodies(std::string_view stream,
                                    size_t maxBodyBytes = maxMessageBytes) {
  const std::vector<MessageFrame> frames = FrameReader(maxBodyBytes).feed(stream);
  FrameReader bytewiseReader(maxBodyBytes);
  std::vector<MessageFrame> bytewiseFrames;
  for (const char &byte : stream)
    for (MessageFrame &frame : bytewiseReader.feed({&byte, 1}))
      bytewiseFrames.push_back(std::move(frame));
  EXPECT_EQ(bytewiseFrames, frames);
  std::vector<std::string> bodies;
  for (const MessageFrame &frame : frames)
    bodies.push_back(frame.errorMessage.empty() ? frame.body : "!");
  return bodies;
}

TEST(Framing, LengthCountsBytes) {
  EXPECT_EQ(encodeFrame("é"), "Content-Length: 2\r\n\r\né");
  EXPECT_THAT(readBodies(encodeFrame("\"😀\"") + encodeFrame("") + encodeFrame("a\r\n\r\nb")),
              ElementsAre("\"😀\"", "", "a\r\n\r\nb"));
}

TEST(Framing, AcceptsOtherHeadersAndAnyCase) {
  EXPECT_THAT(readBodies("Content-Type: x; charset=utf-8\r\ncontent-length:2 \r\nX: y\r\n\r\n{}"
                         "\r\n\nContent-Length: 1\n\n7"),
              ElementsAre("{}", "7"));
}

TEST(Framing, CharsetAppliesToOneFrame) {
  const std::vector<MessageFrame> frames = FrameReader().feed(
      "Content-Type: x; charset=utf-16\r\n" + encodeFrame("1") + encodeFrame("2") +
      "content-type: x; Charset=utf8; y=z\r\n" + encodeFrame("3"));
  EXPECT_THAT(frames, ElementsAre(MessageFrame{.body = "1", .isUtf8 = false},
                                  MessageFrame{.body = "2"}, MessageFrame{.body = "3"}));
}

TEST(Framing, WaitsForTheWholeBody) {
  EXPECT_THAT(readBodies("Content-Length: 1000000000\r\n\r\n{}"), IsEmpty());
}

TEST(Framing, RecoversFromAnInvalidLength) {
  for (const std::string header : {"Content-Length: -1", "Content-Length: x", "Content-Length:",
                                   "Content-Length: 99999999999999999999999", "Other: 2"})
    EXPECT_THAT(readBodies(header + "\r\n\r\n{}" + encodeFrame("next")), ElementsAre("!", "next"))
        << header;
}

TEST(Framing, RecoversFromATooShortLength) {
  EXPECT_THAT(
      readBodies("Content-Length: 1\r\n\r\n" + std::string(5000, 'x') + encodeFrame("next")),
      ElementsAre("x", "next"));
}

TEST(Framing, SkipsABodyPastTheLimit) {
  EXPECT_THAT(readBodies(encodeFrame(encodeFrame("inner")) + encodeFrame("next"), 8),
              ElementsAre("!", "next"));
  EXPECT_THAT(readBodies("Content-Length: 18446744073709551615\r\n\r\n"), ElementsAre("!"));
}

} // namespace
} // namespace tracelsp::protocol
