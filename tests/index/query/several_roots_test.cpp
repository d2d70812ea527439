#include "index/query/search.h"
#include "index/resolve/resolver.h"
#include "tests/index/support/tree.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

using testing::ElementsAre;

class SeveralRoots : public testing::Test {
protected:
  /// Returns `root index/path:line` for each of `messages`.
  std::vector<std::string> formatRootedLocations(std::span<const Message> messages) const {
    std::vector<std::string> locations;
    for (const Message &message : messages)
      locations.push_back(std::to_string(combined.getRootIndex(message.getFile())) + "/" +
                          std::string(message.getPath()) + ":" + std::to_string(message.getLine()));
    return locations;
  }

  const std::string sharedSource =
      "void f() { pr_err(\"disk is full\\n\");\n pr_err(\"disk is gone\\n\"); }";
  const Snapshot combined = Snapshot::combineRoots(std::array{
      indexTree({{"main.c", sharedSource}, {"z.c", R"(void g() { printf("peer was lost\n"); })"}}),
      Snapshot(),
      indexTree({{"main.c", sharedSource},
                 {"a.c", R"(void g() { pr_err("peer %d was lost\n", n); })"}})});
};

TEST_F(SeveralRoots, ListsByRootThenPath) {
  EXPECT_THAT(
      formatRootedLocations(listMessages(combined, {})),
      ElementsAre("0/main.c:1", "0/main.c:2", "0/z.c:1", "2/a.c:1", "2/main.c:1", "2/main.c:2"));
  EXPECT_NE(combined.find("main.c", 0), combined.find("main.c", 2));
  EXPECT_EQ(combined.find("a.c", 0), nullptr);
  EXPECT_EQ(combined.getRootIndex(*combined.find("a.c", 2)), 2U);
}

TEST_F(SeveralRoots, SearchRanksAcrossRoots) {
  EXPECT_THAT(formatRootedLocations(search(combined, {"lost"})->messages),
              ElementsAre("2/a.c:1", "0/z.c:1"));
  EXPECT_THAT(formatRootedLocations(search(combined, {.text = "disk", .limit = 3})->messages),
              ElementsAre("0/main.c:1", "0/main.c:2", "2/main.c:1"));
}

TEST_F(SeveralRoots, FiltersPathsPerRoot) {
  EXPECT_THAT(formatRootedLocations(listMessages(combined, {.pathsByRoot = {{}, {}, {"main.c"}}})),
              ElementsAre("2/main.c:1", "2/main.c:2"));
}

TEST_F(SeveralRoots, EqualPathsAreDuplicates) {
  EXPECT_THAT(formatRootedLocations(findDuplicates(combined, {*combined.find("main.c"), 1})),
              ElementsAre("2/main.c:2"));
}

TEST_F(SeveralRoots, ResolvesAcrossRoots) {
  const std::array<std::string_view, 2> lines = {"peer 7 was lost", "disk is full"};
  const std::vector<ResolvedLine> results = Resolver(combined).resolve(lines);
  EXPECT_THAT(formatRootedLocations({&results[0].matches.at(0).message, 1}),
              ElementsAre("2/a.c:1"));
  EXPECT_EQ(results[1].status, Status::Ambiguous);
}

} // namespace
} // namespace tracelsp
