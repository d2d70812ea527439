#include "tests/index/resolve/result_text.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

std::vector<ResolvedLine> resolveAll(const Snapshot &snapshot, const Lines &log,
                                     ResolveOptions options = {}) {
  return Resolver(snapshot, options).resolve(std::vector<std::string_view>(log.begin(), log.end()));
}

const Snapshot &getNestingSnapshot() {
  static const Snapshot snapshot = indexTree({{"relay.c", R"(void relay(const char *text) {
  pr_info("%s [from the sandbox]\n", text);
})"},
                                              {"pump.c", R"(void run() {
  pr_info("priming the pump for tank %s\n", tank);
  pr_info("drain_valve\n");
  pr_err("remote peer complained: %s\n", text);
  snprintf(text, size, "the quota of %s was exceeded by %d blocks", user, excess);
})"}});
  return snapshot;
}

TEST(Nesting, ARelayIsTheViaOfItsMessage) {
  const auto results =
      resolveAll(getNestingSnapshot(), {"priming the pump for tank north [from the sandbox]",
                                        "drain_valve [from the sandbox]"});
  EXPECT_EQ(formatResult(results[0]), "exact pump.c:2 tank=[north]");
  EXPECT_EQ(formatResult(results[1]), "exact pump.c:3");
  for (const ResolvedLine &result : results) {
    ASSERT_EQ(result.matches.at(0).via.size(), 1U);
    EXPECT_EQ(result.matches[0].via[0].getPath(), "relay.c");
  }
}

TEST(Nesting, ARelayIsNotExactForWordsThatTheTreeLacks) {
  EXPECT_THAT(resolveLine(getNestingSnapshot(),
                          "nobody ever wrote these particular words [from the sandbox]"),
              testing::Not(StartsWith("exact")));
}

TEST(Nesting, ALoneIdentifierIsAValueOfTheMessageAroundIt) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void drain() { pr_info("drain_main_valve\n"); }
void release() { pr_info("%s %p unreferenced %s\n", kind, object, reason); })"}});
  EXPECT_THAT(resolveLine(snapshot, "pump 0x1f unreferenced drain_main_valve"),
              testing::HasSubstr(" a.c:2 kind"));
}

TEST(Nesting, AValueNamesTheStatementThatBuiltIt) {
  const auto results = resolveAll(
      getNestingSnapshot(), {"remote peer complained: the quota of ann was exceeded by 3 blocks"});
  const Match &match = results.at(0).matches.at(0);
  EXPECT_EQ(match.message.getLine(), 4U);
  ASSERT_TRUE(match.values.at(0).from);
  EXPECT_EQ(match.values[0].from->getLine(), 5U);
}

TEST(Nesting, AStreamOperatorYieldsToTheStatementThatUsesIt) {
  const Snapshot snapshot =
      indexTree({{"a.cpp", R"(std::ostream &operator<<(std::ostream &out, const Crate &c) {
  return out << "[gross weight " << c.weight << " stacked height " << c.height << " fragile " << c.fragile << "]";
}
void f() { LLVM_DEBUG(dbgs() << "Loading: " << crate << "\n"); })"}});
  EXPECT_THAT(resolveLine(snapshot, "Loading: [gross weight 4 stacked height 2 fragile no]"),
              StartsWith("exact a.cpp:4"));
}

TEST(Nesting, TextThatPrecedesDifferentMessagesIsPrefix) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void f() {
  printf("Telemetry channel> %s\n", text);
  log_info("opening the cargo door");
  log_info("closing the cargo door");
})"}});
  EXPECT_THAT(resolveLines(snapshot, {"Telemetry channel> opening the cargo door",
                                      "Telemetry channel> closing the cargo door",
                                      "Telemetry channel> hatch 7 jammed"}),
              ElementsAre("exact a.c:3", "exact a.c:4", "none"));
}

TEST(Nesting, AGuessedContinuationLosesToAMatch) {
  const Snapshot snapshot =
      indexTree({{"a.cpp", R"(void f() {
  LLVM_DEBUG(dbgs() << "Examining the node " << Node << "\n");
})"},
                 {"b.cpp", R"(void g() { errs() << "the budget was exhausted early\n"; })"}});
  EXPECT_THAT(resolveLines(snapshot, {"Examining the node a plus b times c",
                                      "the budget was exhausted early"}),
              ElementsAre(StartsWith("exact a.cpp:2"), "exact b.cpp:1"));
}

TEST(Nesting, ExplainListsTheTermsOfTheScore) {
  const Lines log = {"priming the pump for tank north [from the sandbox]"};
  const std::vector<FeatureContribution> features =
      resolveAll(getNestingSnapshot(), log, {.explain = true}).at(0).matches.at(0).features;
  for (const std::string_view name : {"LiteralText", "NestedText"}) {
    const auto feature = std::ranges::find(features, name, &FeatureContribution::name);
    ASSERT_NE(feature, features.end()) << name;
    EXPECT_GT(feature->contribution, 0) << name;
  }
  EXPECT_TRUE(resolveAll(getNestingSnapshot(), log).at(0).matches.at(0).features.empty());
}

} // namespace
} // namespace tracelsp
