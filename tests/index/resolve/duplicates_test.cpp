#include "tests/index/resolve/result_text.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

using testing::ElementsAre;

const Snapshot &getDuplicatesSnapshot() {
  static const Snapshot snapshot = indexTree({{"disk/reader.c", R"(void read_block() {
  pr_info("opening the block device\n");
  pr_err("request timed out badly\n");
})"},
                                              {"net/sender.c", R"(void send_frame() {
  pr_info("negotiating link speed\n");
  pr_err("request timed out badly\n");
}
void resend_frame() {
  pr_err("request timed out badly\n");
})"}});
  return snapshot;
}

TEST(Duplicates, AllAreOfferedWhenNothingTellsThemApart) {
  const std::string expected = "ambiguous disk/reader.c:3 or net/sender.c:3 or net/sender.c:6";
  EXPECT_THAT(
      resolveLines(getDuplicatesSnapshot(), {"request timed out badly", "request timed out badly"}),
      ElementsAre(expected, expected));
}

TEST(Duplicates, NeighboursDecide) {
  EXPECT_EQ(
      resolveLines(getDuplicatesSnapshot(), {"negotiating link speed", "request timed out badly"})
          .back(),
      "ambiguous net/sender.c:3 or net/sender.c:6 or disk/reader.c:3");
  EXPECT_EQ(
      resolveLines(getDuplicatesSnapshot(), {"request timed out badly", "opening the block device"})
          .front(),
      "ambiguous disk/reader.c:3 or net/sender.c:3 or net/sender.c:6");
  EXPECT_EQ(
      resolveLines(getDuplicatesSnapshot(), {"opening the block device", "request timed out badly"})
          .back(),
      "exact disk/reader.c:3");
}

TEST(Duplicates, ATagInAFilesPathIsAHint) {
  const std::string source = R"(void f() { pr_err("request timed out badly\n"); })";
  EXPECT_EQ(resolveLine(indexTree({{"sndclock.c", source}, {"sndmixer.c", source}}),
                        "ERROR mixer <out0> request timed out badly"),
            "ambiguous sndmixer.c:1 or sndclock.c:1");
  EXPECT_EQ(resolveLine(indexTree({{"clock/bus/a.c", source}, {"mixer/bus/a.c", source}}),
                        "mixer_pci 0000:02:00.0: request timed out badly"),
            "ambiguous mixer/bus/a.c:1 or clock/bus/a.c:1");
}

TEST(Duplicates, NamesInTheLineDecide) {
  EXPECT_EQ(resolveLine(getDuplicatesSnapshot(), "[resend_frame] request timed out badly"),
            "exact net/sender.c:6");
  EXPECT_EQ(resolveLine(getDuplicatesSnapshot(), "E0304 sender.c:3] request timed out badly"),
            "exact net/sender.c:3");
  EXPECT_EQ(resolveLine(getDuplicatesSnapshot(), "request timed out badly (reader.c:90)"),
            "exact disk/reader.c:3");
  EXPECT_EQ(resolveLine(getDuplicatesSnapshot(),
                        R"({"func":"send_frame","msg":"request timed out badly"})"),
            "exact net/sender.c:3");
}

TEST(Duplicates, AStaleLineNumberOnlyOrders) {
  EXPECT_THAT(resolveLine(getDuplicatesSnapshot(), "sender.c:9: request timed out badly"),
              testing::StartsWith("ambiguous net/sender.c:6 or net/sender.c:3"));
}

TEST(Duplicates, OriginalsComeBeforeTestsAndGeneratedCopies) {
  const std::string body = R"(void f() { pr_err("unterminated quoted string\n"); })";
  EXPECT_EQ(resolveLine(indexTree({{"a/tests/x.c", body}, {"src/x.c", body}}),
                        "unterminated quoted string"),
            "exact src/x.c:1");
  EXPECT_EQ(resolveLine(indexTree({{"gram.c", body}, {"gram.y", "%%\n%%\n" + body}}),
                        "unterminated quoted string"),
            "exact gram.y:3");
}

TEST(Duplicates, OfAnotherProgramInTheTreeAreUnlikely) {
  const Snapshot snapshot = indexTree(
      {{"src/client/main.c", R"(void a() { pr_err("peer closed the session early\n"); })"},
       {"src/server/io/read.c", R"(void b() { pr_err("peer closed the session early\n"); })"},
       {"src/server/jobs/run.c", R"(void c() { pr_info("scheduled background job %d\n", n); })"}});
  Lines lines(20, "scheduled background job 4");
  lines.push_back("peer closed the session early");
  EXPECT_THAT(resolveLines(snapshot, lines).back(),
              testing::HasSubstr(" src/server/io/read.c:1 or "));
}

TEST(Duplicates, AReferenceOrANeighbourSelectsOneOfThousands) {
  SourceTree tree;
  for (unsigned number = 1000; number < 2500; ++number)
    tree["unit" + std::to_string(number) + ".c"] =
        R"(void f() { pr_err("request timed out badly\n"); })";
  tree["unit2400.c"] += R"(void g() { pr_info("calibrating the sensor\n"); })";
  const Snapshot snapshot = indexTree(tree);
  EXPECT_THAT(resolveLine(snapshot, "request timed out badly"),
              testing::StartsWith("ambiguous unit1000.c:1"));
  EXPECT_EQ(resolveLine(snapshot, "unit2300.c:1: request timed out badly"), "exact unit2300.c:1");
  EXPECT_THAT(resolveLines(snapshot, {"calibrating the sensor", "request timed out badly"}).back(),
              testing::StartsWith("ambiguous unit2400.c:1"));
}

TEST(Duplicates, StatementsThatDifferByANumberAreSeparate) {
  std::string source;
  for (unsigned number = 1; number <= 3000; ++number)
    source += "void f() { pr_err(\"probe stage " + std::to_string(number) + " failed\\n\"); }\n";
  const Snapshot snapshot = indexTree({{"a.c", source}});
  for (const std::string number : {"7", "42", "2999"})
    EXPECT_EQ(resolveLine(snapshot, "probe stage " + number + " failed"), "exact a.c:" + number);
}

} // namespace
} // namespace tracelsp
