#include "tests/index/resolve/result_text.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

const Snapshot &getSnapshot() {
  static const Snapshot snapshot = indexTree({{"a.c", R"(void f() {
  pr_info("replica %s fell behind the primary by %d segments, resyncing now\n", name, count);
  pr_info("replica %s was promoted\n", name);
  pr_info("checkpoint finished without errors\n");
})"}});
  return snapshot;
}

TEST(Approximate, OtherVersionsOfAMessage) {
  for (const char *line : {
           "[1.0] replica east fell behind the leader by 3 segments, resyncing now",
           "[1.0] replica east fell far behind the primary by 3 segments, resyncing now",
           "[1.0] replica east fell behind primary by 3 segments, resyncing now",
           "[1.0] Replica east fell behind the primary by 3 segments; resyncing now",
           "[1.0] replica east fell behind the primary by 3 segments, resyncing now and forever",
           "[1.0] replica east fell behind the prim",
           R"({"msg":"replica east fell behind the leader by 3 segments, resyncing now"})",
       })
    EXPECT_THAT(resolveLine(getSnapshot(), line), testing::StartsWith("approximate a.c:2")) << line;
}

TEST(Approximate, AFewSharedWordsAreNotEnough) {
  EXPECT_EQ(resolveLine(getSnapshot(), "the primary goal is to keep every replica of the painting"),
            "none");
  EXPECT_EQ(resolveLine(getSnapshot(), "compilation finished with 3 errors"), "none");
}

TEST(Approximate, FindsAMessageWithManyDuplicates) {
  std::string source;
  for (int copy = 0; copy < 40; ++copy)
    source += "void f() { pr_err(\"invalid input syntax for column %s\\n\", name); }\n";
  EXPECT_THAT(
      resolveLine(indexTree({{"a.c", source}}), "invalid given input syntax for column age"),
      testing::StartsWith("approximate a.c:1"));
}

} // namespace
} // namespace tracelsp
