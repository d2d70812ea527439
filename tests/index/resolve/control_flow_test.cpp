#include "index/log/hit_counts.h"
#include "tests/index/resolve/result_text.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

const Snapshot &getBranchesSnapshot() {
  static const Snapshot snapshot = indexTree({{"a.c", R"(int compare(int a, int b) {
  if (a == b) {
    log_debug("the bases are equal");
  } else {
    log_debug("the bases are different");
    log_debug("found some reuse");
    return 1;
  }
  log_debug("found some reuse");
  return 1;
})"}});
  return snapshot;
}

TEST(ControlFlowRanking, OnlyAReachableDuplicateFollowsALine) {
  EXPECT_THAT(resolveLines(getBranchesSnapshot(), {"the bases are equal", "found some reuse",
                                                   "the bases are different", "found some reuse"}),
              ElementsAre("exact a.c:3", "exact a.c:9", "exact a.c:5", "exact a.c:6"));
}

TEST(ControlFlowRanking, ALineWithoutNeighboursStaysAmbiguous) {
  EXPECT_THAT(resolveLine(getBranchesSnapshot(), "found some reuse"), StartsWith("ambiguous"));
}

TEST(ControlFlowRanking, ASkippedStatementCountsOnlyIfItsLevelIsInTheLog) {
  const auto resolveSecondLine = [](const std::string &skippedCallee) {
    const Snapshot snapshot = indexTree({{"a.c", R"(void run(int fast) {
  log_info("starting the long transfer");
  if (fast) { )" + skippedCallee + R"(("choosing the fast route");
    log_info("transfer is complete");
  } else {
    log_info("transfer is complete");
  }
})"}});
    return resolveLines(snapshot, {"starting the long transfer", "transfer is complete"}).back();
  };
  EXPECT_THAT(resolveSecondLine("log_info"), testing::ContainsRegex("^[a-z]+ a.c:6"));
  EXPECT_THAT(resolveSecondLine("log_debug"), StartsWith("ambiguous a.c:4"));
}

TEST(ControlFlowRanking, RepeatedTextAdvancesThroughTheFunction) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void run(void) {
  log_info("starting the long transfer");
  log_info("flushing the write queue");
  log_info("flushing the write queue");
  log_info("transfer is complete");
})"}});
  EXPECT_THAT(resolveLines(snapshot, {"starting the long transfer", "flushing the write queue",
                                      "flushing the write queue", "transfer is complete"}),
              ElementsAre("exact a.c:2", "exact a.c:3", "exact a.c:4", "exact a.c:5"));
}

TEST(ControlFlowRanking, FollowsACallAndItsReturn) {
  const Snapshot snapshot = indexTree({{"io/a.c", R"(
void flush_disk(void) { log_error("request timed out badly"); }
void flush_link(void) { log_error("request timed out badly"); }
void check_link(void) { log_info("checking the link state"); })"},
                                       {"main/b.c", R"(
void stop(void) { log_info("stopping the network service"); flush_link(); }
void poll_disk(void) { check_disk(); log_info("polling has finished"); }
void poll_link(void) { check_link(); log_info("polling has finished"); })"}});
  EXPECT_THAT(
      resolveLines(snapshot, {"stopping the network service", "request timed out badly"}).back(),
      testing::ContainsRegex("^[a-z]+ io/a.c:3"));
  EXPECT_THAT(resolveLines(snapshot, {"checking the link state", "polling has finished"}).back(),
              testing::ContainsRegex("^[a-z]+ main/b.c:4"));
}

TEST(ControlFlowRanking, UsesSourceOrderWithoutAGraph) {
  const std::string deepBlock = std::string(1000, '{') + std::string(1000, '}');
  const Snapshot snapshot = indexTree({{"a.c", R"(void run(void) {
  log_info("flushing the write queue");
  log_info("starting the long transfer");
  log_info("flushing the write queue");)" + deepBlock +
                                                   "}"}});
  EXPECT_THAT(
      resolveLines(snapshot, {"starting the long transfer", "flushing the write queue"}).back(),
      StartsWith("ambiguous a.c:4"));
}

const Snapshot &getListSnapshot() {
  static const Snapshot snapshot = indexTree({{"a.cpp", R"(void dump() {
  dbgs() << "Still live at the return:";
  for (const Interval &Live : Active)
    dbgs() << " " << Live.Name;
  dbgs() << "\n";
})"}});
  return snapshot;
}

TEST(ListItems, EachItemIsAHitWithItsValue) {
  EXPECT_EQ(resolveLine(getListSnapshot(), "Still live at the return: %buf %tag"),
            "exact a.cpp:2 + a.cpp:4 Live.Name=[%buf] + a.cpp:4 Live.Name=[%tag]");
  EXPECT_EQ(resolveLine(getListSnapshot(), "Still live at the return:"), "exact a.cpp:2");
}

TEST(ListItems, AnUnknownCountIsOneUnsureHit) {
  const std::array<std::string_view, 1> log = {"Still live at the return: first item"};
  const ResolvedLine line = Resolver(getListSnapshot()).resolve(log).front();
  EXPECT_EQ(formatResult(line), "exact a.cpp:2 + a.cpp:4 Live.Name~[first item]");
  EXPECT_TRUE(isCertain(line, line.matches.front()));
  EXPECT_FALSE(isCertain(line, line.matches.back()));
}

} // namespace
} // namespace tracelsp
