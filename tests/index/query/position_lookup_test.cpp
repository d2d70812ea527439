#include "index/query/position_lookup.h"
#include "tests/index/support/tree.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const IndexedFile &getSampleFile() {
  static const Snapshot snapshot = indexTree({{"a.cpp", R"(void first() {
  LLVM_DEBUG({
    dbgs() << "one";
    dbgs() << "two";
  });
  describe("text that is never printed");
}

void second() { printf("three"); }
)"}});
  return *snapshot.find("a.cpp");
}

std::vector<std::string_view> getPatterns(std::span<const Message> messages) {
  std::vector<std::string_view> results;
  for (const Message &message : messages)
    results.push_back(message.getPattern());
  return results;
}

TEST(PositionLookup, FindsAStatementOrEveryMessageInAGuard) {
  EXPECT_THAT(getPatterns(findMessagesAt(getSampleFile(), {4, 16})), ElementsAre("two"));
  EXPECT_THAT(getPatterns(findMessagesAt(getSampleFile(), {2, 5})), ElementsAre("one", "two"));
  EXPECT_THAT(findMessagesAt(getSampleFile(), {9, 3}), IsEmpty());
}

TEST(PositionLookup, FindsTheFunctionAndItsMessages) {
  EXPECT_EQ(findFunctionAt(getSampleFile(), {6, 1}), 0U);
  EXPECT_EQ(findFunctionAt(getSampleFile(), {8, 1}), std::nullopt);
  EXPECT_EQ(findFunctionAt(getSampleFile(), {9, 8}), 1U);
  EXPECT_THAT(getPatterns(getFunctionMessages(getSampleFile(), 0)), ElementsAre("one", "two"));
  EXPECT_THAT(countMessagesPerFunction(getSampleFile()), ElementsAre(2, 1));
}

} // namespace
} // namespace tracelsp
