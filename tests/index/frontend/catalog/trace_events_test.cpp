#include "tests/index/support/listing.h"

namespace tracelsp {
namespace {

TEST(TraceEvents, TakesCallPrefixFromRules) {
  // The structural index has a free trigram slot for the first two prefixes only.
  for (const std::string prefix : {"trace_", "probe_", "dt_", "v"}) {
    const SourceTree tree = {
        {".tracelsp.json", R"({"rules": [{"names": [")" + prefix + R"("], "kind": "event"}]})"},
        {"trace-events", "# A comment (ignored)\ndisk_read(int sector) \"sector %d\"\n"},
        {"disk.c", "void f(int n) { other_disk_read(n); " + prefix + "disk_read(n); }"}};
    EXPECT_EQ(listMessages(tree, "%k %t"), Lines{prefix + "disk_read disk_read sector {n}"});
  }
}

} // namespace
} // namespace tracelsp
