#include "tests/index/resolve/result_text.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

using testing::ElementsAre;

const Snapshot &getSequenceSnapshot() {
  static const Snapshot snapshot = indexTree({{"a.cpp", R"(void f() {
  LLVM_DEBUG(dbgs() << "Removing store:\n  DEAD: " << *Dead << "\n  KILLER: " << *Killer << "\n");
  LLVM_DEBUG(dbgs() << "Unrolling loop " << Name << " by " << Count);
  LLVM_DEBUG(dbgs() << " with a remainder");
  LLVM_DEBUG(dbgs() << "!\n");
}
void g() {
  LLVM_DEBUG(dbgs() << "Function is dead: " << *F << "\n");
}
void h() {
  LLVM_DEBUG(dbgs() << "Aliased pointers:\n");
  for (auto *P : Set)
    LLVM_DEBUG(dbgs() << "  " << *P << "\n");
  LLVM_DEBUG(dbgs() << "Pointer count is " << N << "\n");
})"},
                                              {"b.c", R"(static void kind(int k) {
  pr_cont("usable");
  pr_cont("reserved");
}
void show() {
  pr_info("memory range %#x ", start);
  kind(k);
  pr_err("remote peer complained: %s\n", text);
  snprintf(text, size, "the quota of %s was exceeded by %d blocks", user, over);
  pr_info("executing statement %s\n", query);
})"}});
  return snapshot;
}

TEST(Sequence, OneStatementPrintsSeveral) {
  const Lines log = {"Removing store:", "  DEAD: x", "  KILLER: y", "Removing store:"};
  EXPECT_THAT(resolveLines(getSequenceSnapshot(), log),
              ElementsAre("exact a.cpp:2", "exact a.cpp:2 *Dead=[x]", "exact a.cpp:2 *Killer=[y]",
                          "exact a.cpp:2"));
  std::vector<bool> startsHit;
  for (const ResolvedLine &line :
       Resolver(getSequenceSnapshot())
           .resolve(std::vector<std::string_view>(log.begin(), log.end())))
    startsHit.push_back(line.matches.at(0).startsHit);
  EXPECT_THAT(startsHit, ElementsAre(true, false, false, true));
}

TEST(Sequence, SeveralStatementsBuildOne) {
  EXPECT_EQ(resolveLine(getSequenceSnapshot(), "Unrolling loop inner by 4 with a remainder!"),
            "exact a.cpp:3 Name=[inner] Count=[4] + a.cpp:4 + a.cpp:5");
  EXPECT_EQ(resolveLine(getSequenceSnapshot(), "Unrolling loop inner by 4!"),
            "exact a.cpp:3 Name=[inner] Count=[4] + a.cpp:5");
  EXPECT_EQ(resolveLine(getSequenceSnapshot(), "[ 0.1] memory range 0x1000 reserved"),
            "exact b.c:6 start=[0x1000] + b.c:3");
}

TEST(Sequence, ADumpedValueContinues) {
  EXPECT_THAT(resolveLines(getSequenceSnapshot(),
                           {"Function is dead: define void @f() {", "entry:", "  ret void", "}",
                            "2026-03-04 09:26:53 another program speaks"}),
              ElementsAre("exact a.cpp:8 *F=[define void @f() {]", "continuation a.cpp:8",
                          "continuation a.cpp:8", "continuation a.cpp:8", "none"));
}

TEST(Sequence, AValueContinuesWithoutThePrefix) {
  EXPECT_THAT(resolveLines(getSequenceSnapshot(), {"09:26:53 LOG: executing statement select 1",
                                                   "\tfrom t", "09:26:54 LOG: something else"}),
              ElementsAre("exact b.c:10 query=[select 1]", "continuation b.c:10", "none"));
}

TEST(Sequence, AShortValueDoesNotSwallowTheNextLine) {
  EXPECT_THAT(
      resolveLines(getSequenceSnapshot(), {"Pointer count is 3", "make: nothing more to do"}),
      ElementsAre("exact a.cpp:14 N=[3]", "none"));
}

TEST(Sequence, APaddedColumnOfThePrefixIsNoIndentation) {
  const Snapshot snapshot =
      indexTree({{"a.c", R"(void f() { g_debug("negotiated the format %s", name); })"}});
  EXPECT_THAT(resolveLines(snapshot, {"0:00:01.25 DEBUG    CAPS_SET: negotiated the format raw",
                                      "0:00:01.26 DEBUG            tee something else"}),
              ElementsAre("exact a.c:1 name=[raw]", "none"));
}

TEST(Sequence, AWordlessStatementIsFoundByItsPosition) {
  EXPECT_THAT(resolveLines(getSequenceSnapshot(), {"Aliased pointers:", "  ptr %a", "  ptr %b"}),
              ElementsAre("exact a.cpp:11", "continuation a.cpp:13 *P=[ptr %a]",
                          "continuation a.cpp:13 *P=[ptr %b]"));
}

TEST(Sequence, TextInAValueBelongsToTheStatementThatPrintedIt) {
  EXPECT_EQ(resolveLine(getSequenceSnapshot(),
                        "remote peer complained: the quota of ann was exceeded by 3 blocks"),
            "exact b.c:8 text=[the quota of ann was exceeded by 3 blocks]");
}

TEST(Sequence, ALoggersOwnStatementYieldsToItsCaller) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void vol_log(Volume *v, const char *fmt, ...) {
  printk("VOLUMEFS %s (backing device %s): %pV\n", kind, v->id, &vaf);
}
void f() { vol_log(v, "space caching is enabled"); })"}});
  EXPECT_EQ(resolveLine(snapshot, "VOLUMEFS info (backing device sda): space caching is enabled"),
            "exact a.c:4");
  EXPECT_EQ(resolveLine(snapshot, "VOLUMEFS info (backing device sda): from a module"),
            "exact a.c:2 kind=[info] v->id=[sda] &vaf=[from a module]");
}

TEST(Sequence, ADumpGoesOnInsideACollectorsFields) {
  const Snapshot snapshot = indexTree(
      {{"a.cpp", R"(void f() { LLVM_DEBUG(dbgs() << "Rewritten function body:\n" << F); })"}});
  EXPECT_THAT(resolveLines(snapshot, {R"({"log":"Rewritten function body:\n","stream":"stderr"})",
                                      R"({"log":"define i32 @f() {\n","stream":"stderr"})",
                                      R"({"log":"  ret i32 0\n","stream":"stderr"})"}),
              testing::ElementsAre(testing::StartsWith("exact a.cpp:1"),
                                   testing::StartsWith("continuation a.cpp:1"),
                                   testing::StartsWith("continuation a.cpp:1")));
}

} // namespace
} // namespace tracelsp
