#include "tests/index/support/listing.h"

#include "index/query/search.h"

namespace tracelsp {
namespace {

/// Lists the messages of `use.cpp`, whose one function has this `body`.
Lines listKeyUses(SourceTree tree, const std::string &body, const std::string &format = "%t") {
  tree["use.cpp"] = "void f() {\n" + body + "\n}\n";
  Lines uses;
  for (const std::string &line : listMessages(tree, "%p " + format))
    if (line.starts_with("use.cpp "))
      uses.push_back(line.substr(line.find(' ') + 1));
  return uses;
}

const SourceTree diagnostics = {{"include/DiagnosticKinds.td", R"(// def err_comment : Error<"no">;
def select_rack : TextSubstitution<"%select{upper|lower}0 rack">;
let Component = "Store" in {
def err_heavy : Error<
  "crate %0 is too heavy "
  "for the %sub{select_rack}1">, InGroup<DiagGroup<"weight">>;
def ext_heavy : ExtWarn<err_heavy.Summary>;
def note_lid : Note<"%select{no lid|lid %1}0 found">;
})"}};

TEST(KeyedMessages, TakeTextAndLevelFromTableGen) {
  EXPECT_EQ(
      listKeyUses(diagnostics, R"(Diag(at, diag::err_heavy) << c.getSourceRange() << c << low;
                                       id = strict ? 0 : diag::ext_heavy;
                                       Diag(at, PDiag(diag::note_lid) << kind << lid);)",
                  "%n %l %x %t"),
      (Lines{
          "2 error include/DiagnosticKinds.td:4 crate {c} is too heavy for the {upper|lower} rack",
          "3 warning include/DiagnosticKinds.td:7 crate {%0} is too heavy for the {upper|lower} "
          "rack",
          "4 info include/DiagnosticKinds.td:8 no lid found",
          "4 info include/DiagnosticKinds.td:8 lid {lid} found"}));
}

TEST(KeyedMessages, IgnoreKeysThatAreOnlyTested) {
  EXPECT_EQ(listKeyUses(diagnostics, R"(if (id == diag::err_heavy || diag::ext_heavy != id) g();
                                       if (Diags.isIgnored(diag::err_heavy, at)) return;
                                       switch (id) { case diag::note_lid: break; })"),
            Lines{});
}

TEST(KeyedMessages, PreferTheCatalogToAGeneratedCopy) {
  SourceTree tree = diagnostics;
  tree["Kinds.inc"] = R"(DIAG(err_heavy, CLASS_ERROR, "stale copy of the text", 0))";
  EXPECT_EQ(listKeyUses(tree, "Diag(at, diag::err_heavy);", "%x"),
            Lines{"include/DiagnosticKinds.td:4"});
  tree.erase("include/DiagnosticKinds.td");
  EXPECT_EQ(listKeyUses(tree, "Diag(at, diag::err_heavy);", "%x"), Lines{"Kinds.inc:1"});
}

TEST(KeyedMessages, FindEachFormOfSourceTable) {
  const std::pair<std::string, std::string> tables[] = {
      {"t.c",
       R"(struct row rows[] = { {OTHER_KEY, "not this"}, {GATE_JAMMED, "gate " "is jammed"} };)"},
      {"t.c", R"(struct row rows[] = { {PACK(LIB_DOCK, 0, GATE_JAMMED), N_("gate is jammed")} };)"},
      {"t.c", R"(const char *texts[] = { [GATE_JAMMED] = "gate is jammed", };)"},
      {"t.c",
       R"(const char *name(int c) { switch (c) { case GATE_JAMMED: return "gate is jammed"; } })"},
      {"t.c", R"(const char *name(int c) {
  switch (c) { case GATE_JAMMED: case GATE_STUCK: return "gate is jammed"; } })"},
      {"t.cc",
       R"(void name(int c) { switch (c) { case a::GATE_JAMMED: s = "gate is jammed"; break; } })"},
      {"t.h", "#define ERRORS(X) \\\n X(OTHER, \"not this\") \\\n X(JAMMED, \"gate is jammed\")\n"},
      {"t.h", R"(#define ERRORS X(7, GATE_JAMMED, "gate is jammed"))"},
      {"t.def", "REASON(OTHER, 1, \"not this\")\nREASON(GATE_JAMMED, 2, \"gate is jammed\")\n"},
  };
  for (const auto &[path, table] : tables)
    EXPECT_EQ(listKeyUses({{path, table}}, "raise_error(GATE_JAMMED);", "%l %t"),
              Lines{"error gate is jammed"})
        << table;
}

TEST(KeyedMessages, KeepUnusedListItemsAsText) {
  EXPECT_EQ(
      listMessages(
          SourceTree{
              {"t.h",
               "#define ERRORS(X) \\\n X(A, \"gate is open\") \\\n X(B, \"gate is shut\")\n"}},
          "%n %l %t"),
      (Lines{"2 text gate is open", "3 text gate is shut"}));
}

TEST(KeyedMessages, IgnoreRowsThatNameAGroupOrAnEnumerator) {
  const SourceTree tree = {{"t.c", R"(struct row rows[] = {
    {PACK(LIB_DOCK, 0), "dock routines"}, {LINK_UP, "connected"}, {ERR_OLD, "obsolete"} };)"}};
  EXPECT_EQ(listKeyUses(tree, "raise(LIB_DOCK, reason); raise(LINK_UP); raise(ERR_OLD);"),
            Lines{"obsolete"});
}

TEST(KeyedMessages, FollowAKeyIntoAnyCallThatIsNoTest) {
  EXPECT_EQ(listKeyUses(diagnostics,
                        "expectToken(kind, diag::err_heavy); EXPECT_EQ(diag::note_lid, id);", "%k"),
            Lines{"expectToken"});
}

TEST(KeyedMessages, UseTableKeysOnlyInReportsWithoutText) {
  const SourceTree tree = {{"t.c", R"(struct row rows[] = {
                             {LIB_DOCK, "dock routines"}, {LINK_UP, "link is up"} };)"}};
  EXPECT_EQ(listKeyUses(tree, R"(set_state(LINK_UP);
                                 send_msg(peer, LINK_UP);
                                 log_error(LINK_UP, "peer is gone");
                                 log_error("state %d", LINK_UP);
                                 raise_error(LIB_DOCK, LINK_UP);)",
                        "%n %t"),
            (Lines{"4 peer is gone", "5 state {LINK_UP}", "6 link is up"}));
}

TEST(KeyedMessages, ListEachRowOfAnArrayOfFormats) {
  const SourceTree tree = {{"t.h", R"(const char *formats[COUNT] = {
                             [TASK_DONE] = "parked van %s", [TASK_FAILED] = "cannot park %s" };)"}};
  EXPECT_EQ(listKeyUses(tree,
                        "log_info(formats[outcome], name);\nlog_info(formats[TASK_DONE], van);",
                        "%n %t"),
            (Lines{"2 parked van {name}", "2 cannot park {name}", "3 parked van {van}"}));
}

TEST(KeyedMessages, ReadEachLayoutOfKeyedText) {
  const std::pair<std::string, std::string> catalogs[] = {
      {"errmsg.txt",
       "ER_FULL 42000\n\tger \"Regal %d voll\"\n\teng \"shelf %-4d \"\n\t\"is full\"\n"},
      {"errors.txt", "# A comment\nER_FULL:102:shelf %d is full\n"},
      {"messages.txt", "ER_FULL = shelf {} is full\r\nER_OTHER = something else\r\n"},
      {"store.msg", "\xEF\xBB\xBF"
                    "ER_FULL\t\"shelf %d is full\"\r"},
      {"store.mes",
       "$NAMESPACE store\n% ER_FULL shelf %1 is full\nER_FULL is logged often.\nIt is.\n"},
  };
  for (const auto &[path, catalog] : catalogs)
    EXPECT_EQ(listKeyUses({{path, catalog}}, "LOG_WARN(logger, ER_FULL).arg(shelf);", "%l %t"),
              Lines{"warning shelf {shelf} is full"})
        << catalog;
}

TEST(KeyedMessages, SkipFlagsBeforeTheValues) {
  EXPECT_EQ(listKeyUses({{"errmsg.txt", "ER_FULL \"shelf %d is full\""}},
                        "my_error(ER_FULL, FLAGS(0), shelf);"),
            Lines{"shelf {shelf} is full"});
}

TEST(KeyedMessages, IgnoreDocumentsThatAreNamedLikeCatalogs) {
  EXPECT_EQ(listMessages(
                SourceTree{{"errors.txt", "About errors\nThe code\nER_FULL means a full shelf\n"},
                           {"notes.txt", "ER_FULL shelf is full\n"}},
                "%t"),
            Lines{});
}

TEST(KeyedMessages, ReadTheFilesOfACatalogRule) {
  SourceTree tree = {
      {"store.nls", "An introduction\n(free text)\nshelf.full \"shelf %1 is full\"\n"}};
  EXPECT_EQ(listKeyUses(tree, "show(\"shelf.full\", shelf);"), Lines{});
  tree[".tracelsp.json"] =
      R"({"catalogs": [{"files": "*.nls", "dialect": "numbered", "level": "warning"}]})";
  EXPECT_EQ(listKeyUses(tree, "show(\"shelf.full\", shelf);", "%l %t"),
            Lines{"warning shelf {shelf} is full"});
}

TEST(KeyedMessages, ReadProperties) {
  const SourceTree tree = {{"texts.properties",
                            "# c=a comment\nport=8080\n"
                            "shelf.full : Shelf {1} can''t \\\n   take \\u00e9 \xE9 {0}\n"}};
  EXPECT_EQ(listMessages(tree, "%n-%N %l %k %t"),
            Lines{"3-4 text shelf.full Shelf {{1}} can't take é é {{0}}"});
  EXPECT_EQ(listKeyUses(tree, "log_error(tr(\"shelf.full\"), crate, shelf);", "%x %t"),
            Lines{"texts.properties:3 Shelf {shelf} can't take é é {crate}"});
}

TEST(KeyedMessages, AreTheDuplicatesOfTheirEntry) {
  const Snapshot snapshot = indexTree({{"errors.txt", "ER_FULL \"shelf %d is full\""},
                                       {"a.c", "void f() { my_error(ER_FULL, 1); }"}});
  EXPECT_EQ(findDuplicates(snapshot, {*snapshot.find("errors.txt"), 0}),
            std::vector{Message(*snapshot.find("a.c"), 0)});
}

} // namespace
} // namespace tracelsp
