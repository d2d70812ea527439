#include "index/resolve/decode/log_prefix.h"
#include "tests/index/resolve/result_text.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

const Snapshot &getPrefixSnapshot() {
  static const Snapshot snapshot = indexTree({{"a.c", R"(void f() {
  pr_err("cannot mount \"%s\" after %d tries\n", name, tries);
  pr_info("switching the journal to %s\n", path);
  pr_info("\033[1mvolume is sealed\033[0m at %d\n", at);
  pr_err("%s: superblock is unreadable\n", device);
  pr_err("busy\n");
})"}});
  return snapshot;
}

TEST(LogPrefix, AnyStackOfPrefixesAndSuffixes) {
  const std::string message = "cannot mount \"data\" after 3 tries";
  for (const auto &[before, after] : std::vector<std::pair<std::string, std::string>>{
           {"", ""},
           {"", "\r"},
           {"\xef\xbb\xbf", ""},
           {"[   12.004511] ", ""},
           {"<3>[   12.004511][ T71] ", ""},
           {"Mar  4 09:26:53 box kernel: [12.004] ", ""},
           {"> > 2026-03-04T09:26:53.1Z stderr F E0304 09:26:53.1 17 x.cc:9] ", ""},
           {"web_1  | 2026-03-04 09:26:53 ERROR ", " [worker 2]"},
           {"12:00:01 error ", " code=5 retry=no"},
           {"\033[31mERROR\033[0m \033[1m", "\033[0m"},
           {"\xff\xfe stray: ", ""},
       })
    EXPECT_EQ(resolveLine(getPrefixSnapshot(), before + message + after),
              "exact a.c:2 name=[data] tries=[3]")
        << before;
}

TEST(LogPrefix, QuotedFormatsAreDecoded) {
  for (const char *line : {
           R"({"level":"error","msg":"cannot mount \"d\u00e9\" after 3 tries","pid":7})",
           R"({"log":"{\"msg\":\"cannot mount \\\"dé\\\" after 3 tries\"}\n","stream":"stderr"})",
           R"({"log":"\u001b[31mcannot mount \"dé\"\u001b[0m after 3 tries\n"})",
           R"(ts=1 level=error msg="cannot mount \"dé\" after 3 tries" pid=7)",
           R"(2026-03-04,ERROR,"cannot mount ""dé"" after 3 tries",,7)",
           R"(debug: cannot mount \"dé\" after 3 tries\r\n)",
       })
    EXPECT_EQ(resolveLine(getPrefixSnapshot(), line), "exact a.c:2 name=[dé] tries=[3]") << line;
}

TEST(LogPrefix, LastValueEndsWithItsField) {
  EXPECT_EQ(resolveLine(getPrefixSnapshot(),
                        R"({"msg":"switching the journal to C:\\new \ud83d\ude00","pid":7})"),
            "exact a.c:3 path=[C:\\new 😀]");
  EXPECT_EQ(resolveLine(getPrefixSnapshot(), R"(switching the journal to C:\new\table)"),
            R"(exact a.c:3 path=[C:\new\table])");
}

TEST(LogPrefix, ColoursInTheSourceAreOptional) {
  EXPECT_EQ(resolveLine(getPrefixSnapshot(), "volume is sealed at 4"), "exact a.c:4 at=[4]");
  EXPECT_EQ(resolveLine(getPrefixSnapshot(), "\033[1mvolume is sealed\033[0m at 4"),
            "exact a.c:4 at=[4]");
}

TEST(LogPrefix, NeighboursShowWhereALeadingValueStarts) {
  const std::string line = "[ 12.5] disk one: superblock is unreadable";
  EXPECT_EQ(resolveLine(getPrefixSnapshot(), line), "exact a.c:5 device~[disk one]");
  EXPECT_EQ(resolveLines(getPrefixSnapshot(), {"[  9.1] switching the journal to x", line}).back(),
            "exact a.c:5 device=[disk one]");
}

TEST(LogPrefix, AWordThatNeighboursShareIsPrefix) {
  const std::string line = "12:00 main switching the journal to x";
  EXPECT_EQ(resolveLine(getPrefixSnapshot(), line), "approximate a.c:3 path=[x]");
  EXPECT_EQ(resolveLines(getPrefixSnapshot(), {"11:59 main volume is sealed at 4", line}).back(),
            "exact a.c:3 path=[x]");
}

TEST(LogPrefix, MatchesPointIntoTheLineAsGiven) {
  const std::string_view line = R"({"t":1,"msg":"W: cannot mount \"a\" after 3 tries"})";
  const Match match = Resolver(getPrefixSnapshot()).resolve({&line, 1}).at(0).matches.at(0);
  EXPECT_EQ(line.substr(match.begin, match.end - match.begin),
            R"(cannot mount \"a\" after 3 tries)");
}

TEST(LogPrefix, ForeignLinesAreLeftAlone) {
  for (const char *line : {"", "   ", "the server is too busy to answer", "GET /journal HTTP/1.1"})
    EXPECT_EQ(resolveLine(getPrefixSnapshot(), line), "none") << line;
  EXPECT_EQ(resolveLine({}, "switching the journal to x"), "none");
}

TEST(LogPrefix, ThreadIdsAreToldFromOtherNumbers) {
  const auto hashWithId = [](std::string prefix, const char *id) {
    return resolve::hashThreadIds(prefix.replace(prefix.find('@'), 1, id));
  };
  for (const char *prefix :
       {"app[@]: ", "10:00:01 @#0: ", "01-10 10:00:00.123 77 @ I tag: ", "tid=@ ",
        "I0110 10:00:00.123456   @ main.cc:12] ", R"({"thread": @, "msg": ")"})
    EXPECT_NE(hashWithId(prefix, "101"), hashWithId(prefix, "202")) << prefix;
  for (const char *prefix : {"[10:00:00.@] ", "10:00:00 @ INFO ", "[main.cc:@] ", "requestid=@ "})
    EXPECT_EQ(hashWithId(prefix, "101"), 0U) << prefix;
}

TEST(LogPrefix, MegabyteLines) {
  const std::string value(1 << 20, 'a');
  EXPECT_TRUE(resolveLine(getPrefixSnapshot(), "cannot mount \"" + value + "\" after 3 tries") ==
              "exact a.c:2 name=[" + value + "] tries=[3]");
  std::string nearMisses = "tries ";
  while (nearMisses.size() < value.size())
    nearMisses += "cannot mount \"\" after 11 ";
  EXPECT_FALSE(resolveLine(getPrefixSnapshot(), nearMisses).starts_with("exact"));
  EXPECT_EQ(resolveLine(getPrefixSnapshot(),
                        "switching the journal to " + std::string(maxLogLineBytes, 'x')),
            "none");
}

TEST(LogPrefix, AValueInsideAnEscapeSequenceIsEmpty) {
  const Snapshot snapshot = indexTree(
      {{"a.c",
        R"(void f() { printf("window title set \033]0;%d\a done for %d tabs\n", a, b); })"}});
  EXPECT_EQ(resolveLine(snapshot, "window title set done for 3 tabs"), "exact a.c:1 a=[] b=[3]");
}

TEST(LogPrefix, APatternMayHaveANoBreakSpace) {
  const Snapshot snapshot =
      indexTree({{"a.c", "void f() { pr_err(\"lecture impossible\u00a0: %s\", why); }"}});
  EXPECT_EQ(resolveLine(snapshot, "lecture impossible\u00a0: x"), "exact a.c:1 why=[x]");
}

TEST(LogPrefix, FragmentsOfAnotherStreamAreNotJoined) {
  EXPECT_THAT(resolveLines(getPrefixSnapshot(),
                           {"2026-03-01T10:15:00.000000001Z stdout P switching the journal to a",
                            "2026-03-01T10:15:00.000000002Z stderr F volume is sealed at 4"}),
              testing::ElementsAre("exact a.c:3 path=[a]", "exact a.c:4 at=[4]"));
}

TEST(LogPrefix, NoBreakSpacesAreWhitespace) {
  const Snapshot snapshot =
      indexTree({{"a.c", R"(void f() { printf("queue drained after %d rounds\n", n); })"}});
  EXPECT_EQ(resolveLine(snapshot, "queue\u00a0drained after\u00a03 rounds"), "exact a.c:1 n=[3]");
}

TEST(LogPrefix, ATimeIsNotTakenForTheTreesOwnFormatOfOne) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void f() {
  printf("%04d-%02d-%02dT%02d:%02d:%02d.%03dZ", a, b, c, d, e, f, g);
  printf("visit #%d\n", id);
})"}});
  EXPECT_EQ(resolveLine(snapshot, "2026-05-06T07:08:09.123Z visit #4"), "exact a.c:3 id=[4]");
  EXPECT_EQ(resolveLine(snapshot, R"({"log":"visit #4\n","time":"2026-05-06T07:08:09.123Z"})"),
            "exact a.c:3 id=[4]");
}

TEST(LogPrefix, ALevelIsNotTheEmptyAffix) {
  EXPECT_NE(resolve::hashAffix("DEBUG "), resolve::hashAffix(""));
  EXPECT_EQ(resolve::hashAffix("DEBUG "), resolve::hashAffix("INFO "));
}

} // namespace
} // namespace tracelsp
