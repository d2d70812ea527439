#include "index/query/search.h"
#include "tests/index/support/tree.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> formatLocations(std::span<const Message> messages) {
  std::vector<std::string> results;
  for (const Message &message : messages)
    results.push_back(std::string(message.getPath()) + ":" + std::to_string(message.getLine()));
  return results;
}

std::vector<std::string> searchLocations(const Snapshot &snapshot, const SearchQuery &query) {
  return formatLocations(search(snapshot, query).value().messages);
}

TEST(Search, RanksWholeMessagesThenPhrasesThenWholeWordsThenLevelsThenTests) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void f() {
    pr_err("misses in the caches\n");
    pr_err("miss in the cache\n");
    pr_err("dcache missed\n");
    printf("cache miss\n");
    pr_err("a cache miss\n");
    pr_err("cache hit\n"); })"},
                                       {"a/tests/b.c", R"(void g() { pr_err("cache miss\n"); })"},
                                       {"z.c", R"(void g() { pr_debug("cache " "miss\n"); })"}});
  EXPECT_THAT(searchLocations(snapshot, {"cache miss"}),
              ElementsAre("z.c:1", "a/tests/b.c:1", "a.c:5", "a.c:6", "a.c:4", "a.c:3", "a.c:2"));
  const SearchResult limited = search(snapshot, {.text = "cache miss", .limit = 2}).value();
  EXPECT_THAT(formatLocations(limited.messages), ElementsAre("z.c:1", "a/tests/b.c:1"));
  EXPECT_EQ(limited.total, 7U);
}

const Snapshot &getSampleSnapshot() {
  static const Snapshot snapshot = indexTree({{"a.c", R"(void open_port() {
    pr_err("Port %d is closed by its peer\n", port);
    pr_info("port %d -> ready\n", port);
    pr_info("\033[31mlink\033[0m lost\n");
    describe("the port that is opened first"); })"}});
  return snapshot;
}

TEST(Search, IsCaseSensitiveOnlyWithAnUpperCaseLetter) {
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {"port"}),
              ElementsAre("a.c:2", "a.c:3", "a.c:5"));
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {"Port"}), ElementsAre("a.c:2"));
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {R"(^port\S* )", true}),
              ElementsAre("a.c:2", "a.c:3"));
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {"^Port", true}), ElementsAre("a.c:2"));
}

TEST(Search, FoldsCaseInAnyScript) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void f() {
    pr_err("Ошибками заполнен журнал\n");
    pr_err("Ошибка чтения %s\n", path);
    pr_err("ΆΓΝΩΣΤΟΣ χρήστης\n");
    pr_err("无法打开配置文件 %s\n", path); })"}});
  EXPECT_THAT(searchLocations(snapshot, {"ошибка"}), ElementsAre("a.c:3", "a.c:2"));
  EXPECT_THAT(searchLocations(snapshot, {"ОШИБКА"}), IsEmpty());
  EXPECT_THAT(searchLocations(snapshot, {R"("Ошибка чтения %s\n")"}), ElementsAre("a.c:3"));
  EXPECT_THAT(searchLocations(snapshot, {"άγνωστος"}), ElementsAre("a.c:4"));
  EXPECT_THAT(searchLocations(snapshot, {"配置"}), ElementsAre("a.c:5"));
  EXPECT_THAT(searchLocations(snapshot, {"置配"}), IsEmpty());
  EXPECT_THAT(searchLocations(snapshot, {"^ошибка ", true}), ElementsAre("a.c:3"));
}

TEST(Search, MatchesPrintedTextOnly) {
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {"->"}), ElementsAre("a.c:3"));
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {"link lost"}), ElementsAre("a.c:4"));
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {"open_port"}), IsEmpty());
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {"port . -> ready$", true}),
              ElementsAre("a.c:3"));
}

TEST(Search, IncludesTextLevelUnlessFiltered) {
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {"opened"}), ElementsAre("a.c:5"));
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {"opened -level:text"}), IsEmpty());
}

TEST(Search, RanksAStatementBeforeALiteralCopyOfItsLine) {
  const Snapshot snapshot =
      indexTree({{"a.c", R"(void f() { pr_err("port %d is closed by its peer\n", port); })"},
                 {"tests/b.c", R"(void g() { strcmp(line, "port 80 is closed by its peer"); })"}});
  EXPECT_THAT(searchLocations(snapshot, {"port 80 is closed by its peer"}),
              ElementsAre("a.c:1", "tests/b.c:1"));
}

TEST(Search, RegexSeesAFinalNewlineThatItNames) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void f() {
    printf("job done.\n");
    printf("job done"); })"}});
  EXPECT_THAT(searchLocations(snapshot, {R"(done.?\n)", true}), ElementsAre("a.c:2"));
  EXPECT_THAT(searchLocations(snapshot, {R"([^\n]\z)", true}), ElementsAre("a.c:3"));
  EXPECT_THAT(searchLocations(snapshot, {"[^.]$", true}), ElementsAre("a.c:3"));
  EXPECT_THAT(searchLocations(snapshot, {R"(\\n|^$)", true}), IsEmpty());
}

TEST(Search, ListsTheCallsOfACallee) {
  const Snapshot snapshot = indexTree({{"a.cpp", R"(void f() {
    errs() << "use dbgs here";
    LLVM_DEBUG(dbgs() << "first step");
    dbgs() << "second dbgs call";
    error("no room left");
    error("an error occurred"); })"}});
  EXPECT_THAT(searchLocations(snapshot, {"LLVM_DEBUG"}), ElementsAre("a.cpp:3"));
  EXPECT_THAT(searchLocations(snapshot, {"dbgs"}), ElementsAre("a.cpp:3", "a.cpp:4", "a.cpp:2"));
  EXPECT_EQ(search(snapshot, {.text = "dbgs", .limit = 1}).value().total, 3U);
  EXPECT_THAT(searchLocations(snapshot, {"errs()"}), ElementsAre("a.cpp:2"));
  EXPECT_THAT(searchLocations(snapshot, {"error"}), ElementsAre("a.cpp:6"));
}

const Snapshot &getTermSnapshot() {
  static const Snapshot snapshot = indexTree({{"disk/io.cpp", R"(#define DEBUG_TYPE "disk"
    void Disk::read() {
      pr_err("read failed for %s\n", ctx->user);
      pr_warn("slow read for %s\n", ctx->username);
      LLVM_DEBUG(dbgs() << "read " << a + b); })"},
                                              {"net/tests/io.c", R"(void send() {
      pr_info("read by %s\n", ctx->user ? ctx->user : "none"); })"},
                                              {"net/mount.c", R"(void mount() {
      pr_info("mounted the volume path:%s level:%s\n", path, name);
      pr_info("cannot open the archive %s\n", path); })"}});
  return snapshot;
}

std::vector<std::string> searchTerms(const std::string &text, bool regex = false) {
  return searchLocations(getTermSnapshot(), {text, regex});
}

TEST(SearchTerms, SelectByEachField) {
  EXPECT_THAT(searchTerms("level:warn"), ElementsAre("disk/io.cpp:4"));
  EXPECT_THAT(searchTerms("level:warning+"), ElementsAre("disk/io.cpp:3", "disk/io.cpp:4"));
  EXPECT_THAT(searchTerms("path:net read"), ElementsAre("net/tests/io.c:2"));
  EXPECT_THAT(searchTerms("read path:isk"), IsEmpty());
  EXPECT_THAT(searchTerms("category:disk"), ElementsAre("disk/io.cpp:5"));
  EXPECT_THAT(searchTerms("function:send() read"), ElementsAre("net/tests/io.c:2"));
  EXPECT_THAT(searchTerms("callee:LLVM_DEBUG"), ElementsAre("disk/io.cpp:5"));
  EXPECT_THAT(searchTerms("callee:llvm::dbgs"), ElementsAre("disk/io.cpp:5"));
  EXPECT_THAT(searchTerms("value:ctx->user"), ElementsAre("disk/io.cpp:3", "net/tests/io.c:2"));
  EXPECT_THAT(searchTerms(R"(value:"a +b")"), ElementsAre("disk/io.cpp:5"));
}

TEST(SearchTerms, CombineAndNegate) {
  EXPECT_THAT(searchTerms("callee:pr_err callee:pr_warn -value:username"),
              ElementsAre("disk/io.cpp:3"));
  EXPECT_THAT(searchTerms("read -path:test -level:error,debug"), ElementsAre("disk/io.cpp:4"));
  EXPECT_THAT(searchTerms("read level:error failed"), ElementsAre("disk/io.cpp:3"));
  EXPECT_THAT(searchTerms("read failed level:info"), IsEmpty());
  EXPECT_THAT(searchTerms("cannot open the archive level:error"), IsEmpty());
  EXPECT_THAT(searchTerms("level:error ^(slow )?read", true), ElementsAre("disk/io.cpp:3"));
}

TEST(SearchTerms, AreTextInALogLineOrARegex) {
  EXPECT_THAT(searchTerms("mounted the volume path:disk level:error"),
              ElementsAre("net/mount.c:2"));
  EXPECT_THAT(searchTerms("cannot open the archive path:/var/a.tar"), ElementsAre("net/mount.c:3"));
  EXPECT_THAT(searchTerms("10:15:00 cannot open the archive path:disk"),
              ElementsAre("net/mount.c:3"));
  EXPECT_THAT(searchTerms("10:15:00 category:auth mounted the volume path:a level:b"),
              ElementsAre("net/mount.c:2"));
  EXPECT_THAT(searchTerms("10:15:00 category:auth cannot open the archive a.tar"),
              ElementsAre("net/mount.c:3"));
  EXPECT_THAT(searchTerms("10:15:00 read failed for ann path:disk"), ElementsAre("disk/io.cpp:3"));
  EXPECT_THAT(searchTerms("path:. level", true), ElementsAre("net/mount.c:2"));
}

TEST(Search, AcceptsAFormatOrALogLine) {
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {R"("Port %d is closed by its peer\n")"}),
              ElementsAre("a.c:2"));
  const std::string line = "Jan  2 10:11:12 host kernel: Port 8080 is closed by its peer";
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {line}), ElementsAre("a.c:2"));
  EXPECT_THAT(searchLocations(getSampleSnapshot(), {.text = line, .filter = {.paths = {"lib"}}}),
              IsEmpty());
}

TEST(Search, RegexMatchesAnInvalidByteAsOneCharacter) {
  const Snapshot snapshot = indexTree({{"a.c", "void f() { pr_err(\"caf\xE9 %s is open\", n); }"}});
  EXPECT_THAT(searchLocations(snapshot, {"^caf. . is open$", true}), ElementsAre("a.c:1"));
}

TEST(Search, RejectsAnInvalidRegex) {
  EXPECT_EQ(search(getSampleSnapshot(), {"(a", true}).error().message,
            "bad regular expression: missing ): (a");
}

TEST(Filter, MatchesWholeComponents) {
  const char *source = R"(void ns::Cache::evict() { printf("gone\n"); })";
  const Snapshot snapshot = indexTree({{"lib/a.cpp", source}, {"lib2/a.cpp", source}});
  EXPECT_THAT(formatLocations(listMessages(snapshot, {.paths = {"lib"}})),
              ElementsAre("lib/a.cpp:1"));
  EXPECT_EQ(listMessages(snapshot, {.terms = {{TermField::Function, "evict"}}}).size(), 2U);
  EXPECT_EQ(listMessages(snapshot, {.terms = {{TermField::Function, "Cache::evict"}}}).size(), 2U);
  EXPECT_THAT(listMessages(snapshot, {.terms = {{TermField::Function, "vict"}}}), IsEmpty());
}

TEST(FindDuplicates, ReturnsMessagesWithEqualPatterns) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void f() {
    pr_err("no room for %s\n", a);
    pr_err("No room for %s\n", a);
    pr_err("%s\n", a);
    pr_err("%s\n", b); })"},
                                       {"b.c", R"(void g() { pr_warn("no room for %s\n", b); })"}});
  const IndexedFile &file = *snapshot.find("a.c");
  EXPECT_THAT(formatLocations(findDuplicates(snapshot, {file, 0})), ElementsAre("b.c:1"));
  EXPECT_THAT(formatLocations(findDuplicates(snapshot, {*snapshot.find("b.c"), 0})),
              ElementsAre("a.c:2"));
  EXPECT_THAT(findDuplicates(snapshot, {file, 2}), IsEmpty());
}

} // namespace
} // namespace tracelsp
