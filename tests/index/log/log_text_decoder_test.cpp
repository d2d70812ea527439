#include "index/log/log_text_decoder.h"

#include <gtest/gtest.h>

namespace tracelsp {
namespace {

using namespace std::string_literals;

/// Returns the text or the error message, after checking that each block size gives the same.
std::string decodeLog(std::string_view bytes) {
  std::vector<std::string> results;
  for (const size_t blockSize : {size_t{1}, size_t{3}, size_t{4096}, bytes.size() + 1}) {
    LogTextDecoder decoder;
    std::string text;
    Result<> result;
    for (size_t offset = 0; result && offset < bytes.size(); offset += blockSize)
      result = decoder.decodeBlock(bytes.substr(offset, blockSize), text);
    if (result)
      result = decoder.decodeBlock({}, text);
    results.push_back(result ? text : result.error().message);
    EXPECT_EQ(results.back(), results.front()) << blockSize;
  }
  return results.front();
}

TEST(LogTextDecoder, ConvertsMarkedUtf16) {
  EXPECT_EQ(decodeLog("\xff\xfe"
                      "a\0\x3d\xd8\x00\xde\n\0"s),
            "a😀\n");
  EXPECT_EQ(decodeLog("\xfe\xff\0a\xd8\x3d\xde\x00\0\n"s), "a😀\n");
  EXPECT_EQ(decodeLog("\xff\xfe"), "");
  EXPECT_TRUE(decodeLog("\xff\xfex\0\x3d\xd8"s).starts_with("invalid UTF-16"));
}

TEST(LogTextDecoder, RemovesAUtf8ByteOrderMark) {
  EXPECT_EQ(decodeLog("\xEF\xBB\xBFone\n"), "one\n");
}

TEST(LogTextDecoder, CollapsesNulRuns) {
  EXPECT_EQ(decodeLog("\0\0\0\0\0\0\0one\n\0\0two\0\0\0three\0"s), "one\ntwo\0three\0"s);
}

TEST(LogTextDecoder, SplitsAtCrOnlyIfThereIsNoLf) {
  EXPECT_EQ(decodeLog("one\rtwo\r"), "one\ntwo\n");
  EXPECT_EQ(decodeLog("1%\r2%\ndone\r\n"), "1%\r2%\ndone\r\n");
  const std::string longLine(lineEndingProbeBytes, 'x');
  EXPECT_TRUE(decodeLog("a\r" + longLine + "\r\nb\r") == "a\n" + longLine + "\nb\n");
}

} // namespace

} // namespace tracelsp
