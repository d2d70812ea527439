#include "tests/index/resolve/result_text.h"

#include <gmock/gmock.h>

#include <format>

namespace tracelsp {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Context, WordsOfTheCodeOrderDuplicates) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void first() {
  struct CirclePath *shape = get_shape();
  pr_err("cannot draw the outline of %s\n", name);
}
void second() {
  struct SquarePath *shape = get_shape();
  pr_err("cannot draw the outline of %s\n", name);
})"}});
  EXPECT_THAT(resolveLine(snapshot, "cannot draw the outline of square"),
              StartsWith("ambiguous a.c:7"));
  EXPECT_THAT(resolveLine(snapshot, "cannot draw the outline of circle"),
              StartsWith("ambiguous a.c:3"));
}

TEST(Context, ALabelOfEchoedInputHidesChanceMatches) {
  const Snapshot snapshot =
      indexTree({{"a.c", R"(void run() {
  pr_err("relation %s does not exist here\n", name);
  pr_err("permission denied for schema %s\n", name);
})"},
                 {"tools/b.c", R"(void dump() { printf("COMMIT WITH CHAINING\n"); })"}});
  Lines log;
  for (unsigned index = 0; index < 16; ++index) {
    log.push_back(index % 2 == 0 ? "ERROR:  relation t does not exist here"
                                 : "ERROR:  permission denied for schema s");
    log.push_back(index == 8 ? "QUERY:  COMMIT WITH CHAINING"
                             : std::format("QUERY:  SELECT {} FROM t", index));
  }
  const Lines results = resolveLines(snapshot, log);
  EXPECT_THAT(results[16], StartsWith("exact a.c:2"));
  EXPECT_EQ(results[17], "none");
}

TEST(Context, AValueMaySpellAnotherStatementsText) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void define() {
  pr_err("SAVEPOINT can only be used in transaction blocks\n");
}
void require(const char *command) {
  pr_err("%s can only be used in transaction blocks\n", get_name(kind));
})"}});
  const std::string result =
      resolveLine(snapshot, "ERROR:  SAVEPOINT can only be used in transaction blocks");
  EXPECT_THAT(result, StartsWith("ambiguous a.c:2"));
  EXPECT_THAT(result, HasSubstr("or a.c:5"));
}

TEST(Context, AnEarlierLineSelectsOneOfSeveralPlatformFiles) {
  const std::string finish = R"(void finish() { pr_info("the sandbox was taken down\n"); })";
  const Snapshot snapshot = indexTree(
      {{"a.c", finish},
       {"b.c", finish + R"( void start() { pr_info("installing the system call filter\n"); })"},
       {"main.c", R"(void run() { pr_info("serving request number %d\n", number); })"}});
  Lines log(100, "serving request number 1");
  log.push_back("the sandbox was taken down");
  EXPECT_THAT(resolveLines(snapshot, log).back(), StartsWith("ambiguous a.c:1"));
  log.front() = "installing the system call filter";
  EXPECT_THAT(resolveLines(snapshot, log).back(), StartsWith("ambiguous b.c:1"));
}

TEST(Context, ABannerIsFoundFromTheLineAfterIt) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void start() {
  pr_info("<<--- ---\n");
  pr_info("--- --->>\n");
  pr_info("%s\n", get_version());
  pr_info("logging has been started\n");
})"}});
  const Lines results = resolveLines(
      snapshot, {"[I] <<--- ---", "[I] --- --->>", "[I] v1", "[I] logging has been started"});
  EXPECT_EQ(results[0], "exact a.c:2");
  EXPECT_EQ(results[1], "exact a.c:3");
}

TEST(Context, AnAssertionOfAnotherFileAndFunctionIsForeign) {
  const Snapshot snapshot = indexTree(
      {{"src/util.c", "void grow(int size) {\n  assert(size > 0);\n}\n"}}, IndexMode::Disk);
  EXPECT_EQ(resolveLine(snapshot, "app: list.c:512: resize: Assertion `size > 0' failed."), "none");
  EXPECT_EQ(resolveLine(snapshot, "app: old.c:512: grow: Assertion `size > 0' failed."),
            "exact src/util.c:2");
}

} // namespace
} // namespace tracelsp
