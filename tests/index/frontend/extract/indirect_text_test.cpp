#include "tests/index/support/listing.h"

namespace tracelsp {
namespace {

TEST(IndirectText, SubstitutesMacrosAndConstants) {
  EXPECT_EQ(
      listMessages({{"a.cpp", R"(#include "texts.h"
static const char kIdle[] = "idle for %d seconds";
void f() {
  syslog(LOG_ERR, MSG_FULL, n);
  log_warn(kIdle, seconds);
  std::cerr << MSG_DONE;
  if (strcmp(text, MSG_DONE)) log_error(CODE);
})"},
                    {"texts.h", "#define MSG_FULL _(\"queue has %d \" \\\n \"entries\")\n#define "
                                "MSG_DONE \"all done\""}},
                   "%p:%n %l %t [%x]"),
      (Lines{"a.cpp:2 text idle for {%d} seconds []",
             "a.cpp:4 error queue has {n} entries [texts.h:1]",
             "a.cpp:5 warning idle for {seconds} seconds [a.cpp:2]",
             "a.cpp:6 print all done [texts.h:3]", "texts.h:1 text queue has {%d} entries []",
             "texts.h:3 text all done []"}));
}

TEST(IndirectText, DoesNotSubstituteTagsOrConflictingDefinitions) {
  EXPECT_THAT(listFile(R"(#define TAG "disk driver"
#ifdef OLD
#define GREETING "good day"
#else
#define GREETING "hello there"
#endif
void f() { app_log(TAG, "n=%d", n); app_log(GREETING); })",
                       "%l %t"),
              testing::ElementsAre(testing::StartsWith("text"), testing::StartsWith("text"),
                                   testing::StartsWith("text"), "info n={n}"));
}

TEST(IndirectText, ListsCompleteMacroMessagesAtEachUse) {
  EXPECT_EQ(listFile(R"(#define NO_ROOM(what) log_error("no room to grow %s", what)
#define SHOW(out, n) out << "entry count is " << n << "\n"
void f() {
  NO_ROOM(table.name);
  SHOW(stream, size);
})",
                     "%n %l %t [%x]"),
            (Lines{"1 text no room to grow {what} []", "2 text entry count is {n}\n []",
                   "4 error no room to grow {table.name} [a.cpp:1]",
                   "5 print entry count is {size}\n [a.cpp:2]"}));
}

TEST(IndirectText, ListsEachTextAssignedToAPrintedVariable) {
  Lines lines = listFile(R"(void f() {
  const char *why = big ? "it is too big"
                        : "it is too small";
  printf("%s\n", why);
  why = "it is gone";
  log_error(why, 0);
}
void g() { printf("%s\n", why); })",
                         "%n %t [%x]");
  std::erase_if(lines, [](const std::string &line) { return line.ends_with("[]"); });
  EXPECT_EQ(lines, (Lines{"4 it is too big\n [a.cpp:2]", "4 it is too small\n [a.cpp:3]",
                          "6 it is gone [a.cpp:5]"}));
}

} // namespace
} // namespace tracelsp
