#include "index/log/log_summary.h"
#include "index/log/statement_id.h"
#include "tests/index/support/tree.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

class HitCountsTest : public testing::Test {
protected:
  Snapshot snapshot = indexTree({{"a.c", "void f() {\n  puts(\"one\");\n  puts(\"two\");\n}\n"}});
  Message first{*snapshot.find("a.c"), 0};
  Message second{*snapshot.find("a.c"), 1};
};

TEST_F(HitCountsTest, CountsEveryStatusThatStartsAHit) {
  LogSummary statistics;
  statistics.addLine({}, "", {Status::Exact, {{.message = first}}});
  statistics.addLine({}, "", {Status::Continuation, {{.message = first}}});
  statistics.addLine({}, "", {Status::Continuation, {{.message = first, .startsHit = false}}});
  LogSummary other;
  other.addLine({}, "", {Status::Approximate, {{.message = first}}});
  statistics.merge(other);

  const std::vector<const StatementSummary *> entries = statistics.getStatements();
  ASSERT_EQ(entries.size(), 1U);
  EXPECT_EQ(entries[0]->hits.count, 3U);
  EXPECT_EQ(entries[0]->hits.unsureCount, 2U);
  EXPECT_EQ(statistics.getLineCounts().at(Status::Continuation), 2U);
}

TEST_F(HitCountsTest, AnAlternativeIsNotAHit) {
  LogSummary statistics;
  statistics.addLine({}, "", {Status::Ambiguous, {{.message = first, .alternatives = {second}}}});
  EXPECT_EQ(statistics.getStatements().size(), 1U);

  statistics.addLine({}, "", {Status::Exact, {{.message = second}}});
  const HitCount hits = statistics.getStatements().at(1)->hits;
  EXPECT_EQ(hits.count, 1U);
  EXPECT_EQ(hits.alternativeCount, 1U);
}

TEST_F(HitCountsTest, AHitAlsoCountsForTheStatementsThatPassedItOn) {
  LogSummary statistics;
  statistics.addLine({}, "", {Status::Exact, {{.message = first, .via = {second}}}});
  ASSERT_EQ(statistics.getStatements().size(), 2U);
  EXPECT_EQ(statistics.getStatements()[1]->hits.getCertainCount(), 1U);
}

TEST_F(HitCountsTest, ALocationIsNotAHit) {
  LogSummary statistics;
  statistics.addLine({}, "", {Status::Location, {{.message = first}}});
  EXPECT_TRUE(statistics.getStatements().empty());
}

TEST(StatementId, DistinguishesDuplicatesAndRootsButNotLines) {
  const std::string source = R"(void f() { puts("same"); puts("same"); })";
  const Snapshot before = indexTree({{"a.c", source}});
  const Snapshot after = indexTree({{"a.c", "\n\n" + source}});
  const std::vector<StatementId> ids = computeStatementIds("/a", *before.find("a.c"));
  EXPECT_NE(ids.at(0), ids.at(1));
  EXPECT_EQ(ids, computeStatementIds("/a", *after.find("a.c")));
  EXPECT_NE(ids, computeStatementIds("/b", *before.find("a.c")));
}

} // namespace

} // namespace tracelsp
