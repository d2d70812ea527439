#include "tests/index/support/listing.h"

#include "index/query/search.h"

namespace tracelsp {
namespace {

Lines listTreeTranslations(const SourceTree &tree) {
  return listTranslations(indexTree(tree, IndexMode::Disk), "%L %t");
}

const SourceTree shelfTree = {
    {"src/shelf.c", R"(void f() { log_error(_("crate %s " "on shelf %d"), crate, shelf); })"},
    {"po/de.po",
     "msgid \"\"\nmsgstr \"Language: de_AT\\n\"\n\n#, c-format\nmsgid \"crate %s on shelf %d\"\n"
     "msgstr \"\"\n\"Regal %2$d hat \"\n\"crate %1$s\"\n"}};

TEST(Translations, ReorderArgumentsAndKeepTheOriginal) {
  const Snapshot snapshot = indexTree(shelfTree);
  EXPECT_EQ(listMessages(snapshot, "%t"), Lines{"crate {crate} on shelf {shelf}"});
  EXPECT_EQ(listTranslations(snapshot, "%L %l %f %t"),
            Lines{"de_AT error f Regal {shelf} hat crate {crate}"});
  const IndexedFile &file = *snapshot.find("src/shelf.c");
  EXPECT_EQ(Message(file, 1).getOriginal(), Message(file, 0));
}

TEST(Translations, AreSearchedOnlyIfNoOriginalMatches) {
  const Snapshot snapshot = indexTree(shelfTree);
  const IndexedFile &file = *snapshot.find("src/shelf.c");
  EXPECT_EQ(search(snapshot, {.text = "crate"})->messages, std::vector{Message(file, 0)});
  EXPECT_EQ(search(snapshot, {.text = "Regal"})->messages, std::vector{Message(file, 1)});
}

TEST(Translations, HaveOnePatternForEachPluralForm) {
  const Snapshot snapshot = indexTree(
      {{"a.c", R"(void f() { printf(ngettext("%d file", "%d files", n), n); })"},
       {"po/pl.po", "msgid \"%d file\"\nmsgid_plural \"%d files\"\nmsgstr[0] \"%d plik\"\n"
                    "msgstr[1] \"%d pliki\"\nmsgstr[2] \"%d plików\"\n"}});
  EXPECT_EQ(listTranslations(snapshot, "%L %t"),
            (Lines{"pl {n} plik", "pl {n} pliki", "pl {n} plików"}));
  EXPECT_EQ(Message(*snapshot.find("a.c"), 4).getIndex(), 1U);
}

TEST(Translations, FollowTheContextOfTheStatement) {
  EXPECT_EQ(listTreeTranslations(
                {{"a.c", R"(void f() { puts(pgettext("door", "Open")); puts(_("Open")); })"},
                 {"po/de.po", "msgctxt \"file\"\nmsgid \"Open\"\nmsgstr \"Laden\"\n\n"
                              "msgctxt \"door\"\nmsgid \"Open\"\nmsgstr \"Offen\"\n\n"
                              "msgid \"Open\"\nmsgstr \"Auf\"\n"}}),
            (Lines{"de Offen\n", "de Auf\n"}));
}

TEST(Translations, OmitEntriesThatGettextDoesNotUse) {
  EXPECT_EQ(
      listTreeTranslations(
          {{"a.c",
            R"(void f() { puts(_("a a")); puts(_("b b")); puts(_("c c")); puts(_("d d")); puts(_("e e")); })"},
           {"po/de.po",
            "#, fuzzy, c-format\nmsgid \"a a\"\nmsgstr \"x\"\n\nmsgid \"b b\"\nmsgstr \"\"\n\n"
            "#, fuzzy\n#~ msgid \"c c\"\n#~ msgstr \"y\"\n\nmsgid \"d d\"\nmsgstr \"z\"\n\n"
            "msgid \"e e\"\nmsgstr \"e e\"\n"}}),
      Lines{"de z\n"});
}

TEST(Translations, ApplyInsideMacrosAndWrappers) {
  EXPECT_EQ(listTreeTranslations({{"a.c", "#define FULL _(\"%\" PRIu64 \" left\")\n#define SAY(f, "
                                          "...) printf(\"app: \" f, __VA_ARGS__)\n"
                                          "void f() { SAY(FULL, n); }"},
                                  {"locale/fr/LC_MESSAGES/app.po",
                                   "msgid \"%<PRIu64> left\"\r\nmsgstr \"reste %<PRIu64>\"\r\n"}}),
            Lines{"fr app: reste {n}"});
}

TEST(Translations, AreConvertedFromLatin1) {
  EXPECT_EQ(
      listTreeTranslations(
          {{"a.c", R"(void f() { puts(_("no room")); })"},
           {"po/de.po", "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=ISO-8859-1\\n\"\n"
                        "msgid \"no room\"\nmsgstr \"\xFC"
                        "bervoll\"\n"}}),
      Lines{"de übervoll\n"});
}

TEST(Translations, ComeFromTheNearestCatalogThatApplies) {
  const std::string source = R"(void f() { puts(_("no room")); })";
  const SourceTree tree = {
      {"client/a.c", source},
      {"server/b.c", source},
      {"shared/c.c", source},
      {"tool/d.c", source},
      {"client/po/de.po", "msgid \"no room\"\nmsgstr \"voll\"\n"},
      {"server/po/de.po", "#: ../shared/c.c:1\nmsgid \"no room\"\nmsgstr \"belegt\"\n"}};
  EXPECT_EQ(listTranslations(indexTree(tree), "%p %t"),
            (Lines{"client/a.c voll\n", "server/b.c belegt\n", "shared/c.c belegt\n"}));
}

TEST(Translations, ComeFromKeyedCatalogs) {
  EXPECT_EQ(listTreeTranslations(
                {{"a.c", R"(void f() { my_error(ER_FULL, n); show("shelf.gone"); })"},
                 {"errmsg.txt", "ER_FULL\n  eng \"shelf %d is full\"\n  ger \"Regal %d voll\"\n"},
                 {"t.properties", "shelf.gone=shelf is gone\n"},
                 {"t_pt_BR.properties", "shelf.gone=sumiu\n"}}),
            (Lines{"ger Regal {n} voll", "pt_BR sumiu"}));
}

} // namespace
} // namespace tracelsp
