#include "protocol/uri.h"

#include <gtest/gtest.h>

namespace tracelsp::protocol {
namespace {

TEST(Uri, NormalizesEncodingsOfOnePath) {
  for (const char *uri :
       {"file:///sp%20ace%2B%C3%A9%23%5B1%5D%40%2C.log", "file:///sp%20ace+%c3%a9%23%5b1%5d@,.log",
        "FILE:/sp ace+é%23[1]@,.log", "file://localhost/x/.././/sp%20ace+é%23[1]@,.log"})
    EXPECT_EQ(convertUriToPath(uri), "/sp ace+é#[1]@,.log") << uri;
  EXPECT_EQ(getDocumentKey("file:///c%3A/Src"), getDocumentKey("file:///C:/Src"));
  EXPECT_EQ(convertUriToPath("file:///a/"), "/a");
}

TEST(Uri, RejectsNonLocalUris) {
  for (const char *uri : {"", "file://", "untitled:Untitled-1", "git:/a.c", "file://host/a.c",
                          "file://localhost.example/a.c", "file:///a%00.c"}) {
    EXPECT_EQ(convertUriToPath(uri), std::nullopt) << uri;
    EXPECT_EQ(getDocumentKey(uri), uri);
  }
}

TEST(Uri, KeepsAnIncompletePercentEscape) {
  EXPECT_EQ(convertUriToPath("file:///100%/%zz/%4"), "/100%/%zz/%4");
  EXPECT_EQ(convertUriToPath("file:///%41"), "/A");
}

TEST(Uri, RoundTripsEveryByte) {
  std::string path = "/%20";
  for (int byte = 1; byte < 256; ++byte)
    path += static_cast<char>(byte);
  EXPECT_EQ(convertUriToPath(convertPathToUri(path)), path);
  EXPECT_EQ(convertPathToUri("/a (1)#.c"), "file:///a%20%281%29%23.c");
}

} // namespace
} // namespace tracelsp::protocol
