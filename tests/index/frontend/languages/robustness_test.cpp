#include "index/rules/config.h"
#include "tests/index/frontend/languages/language_listing.h"

#include <random>

namespace tracelsp {
namespace {

const SourceTree &getLanguageSamples() {
  static const SourceTree samples = {
      {"a.rs", "macro_rules! say { ($($a:tt)*) => { info!($($a)*) } }\nfn one() {\n    @\n    "
               "say!(\"first text\");\n}\n"
               "fn two() {\n    warn!(\"second {}\", n);\n}\n"},
      {"a.go", "package a\nfunc one() {\n\t@\n\tlog.Print(\"first text\")\n}\nfunc two() "
               "{\n\tlog.Printf(\"second %d\", n)\n}\n"},
      {"a.py", "def one():\n    @\n    log.info(\"first text\")\ndef two():\n    "
               "log.info(f\"second {n}\")\n"},
      {"a.java", "void one() {\n    @\n    log.info(\"first text\");\n}\nvoid two() {\n    "
                 "log.info(\"second \" + n);\n}\n"},
      {"a.js", "function one() {\n  @\n  console.log(\"first text\");\n}\nfunction two() {\n  "
               "console.log(`second ${n}`);\n}\n"}};
  return samples;
}

std::string fillSample(std::string source, std::string_view statement) {
  return source.replace(source.find('@'), 1, statement);
}

TEST(HalfTypedSource, KeepsTheOtherMessagesAndTheirFunctions) {
  for (const auto &[path, source] : getLanguageSamples())
    for (const char *statement : {"call(a, ", "call(\"unfinished", "x = [1, (2", "if (a) {", "a)",
                                  "x = `text", "x = 'a", "obj."})
      EXPECT_THAT(listSource(path, fillSample(source, statement), "%f: %t"),
                  testing::IsSupersetOf({"one: first text", "two: second {n}"}))
          << path << ": " << statement;
}

TEST(LineEnds, DoNotChangeMessages) {
  for (const auto &[path, source] : getLanguageSamples())
    for (const char *lineEnd : {"\r\n", "\r"}) {
      const std::string clean = fillSample(source, "g()");
      EXPECT_EQ(listSource(path, "\xEF\xBB\xBF" + llvm::join(llvm::split(clean, '\n'), lineEnd),
                           allMessageFields),
                listSource(path, clean, allMessageFields));
    }
}

TEST(DeepNesting, IsBounded) {
  for (const auto &[path, source] : getLanguageSamples())
    for (const char *unit :
         {"(", "{", "f(\"a b\", ", "`${", "f\"{", "<a>", "if (a) ", "a.b(\"c d\")."}) {
      std::string statement;
      for (int count = 0; count < 600; ++count)
        statement += unit;
      const Snapshot snapshot = indexTree({{path, fillSample(source, "g()") + statement}});
      EXPECT_THAT(listMessages(snapshot, "%t"), testing::Contains("first text")) << path << unit;
    }
}

TEST(IncrementalUpdate, EqualsAFreshIndexInEachLanguage) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> versions = {
      {"Cargo.toml", {"[package]\nname = \"a\"", "[package]\nname = \"b\""}},
      {"src/lib.rs", {R"(fn f() { say!("turned {}", n); debug!("x"); })"}},
      {"src/m.rs",
       {"macro_rules! say { ($($a:tt)*) => { warn!($($a)*) } }",
        "macro_rules! say { ($($a:tt)*) => { debug!($($a)*) } }"}},
      {"p/q/__init__.py", {""}},
      {"p/q/a.py", {"log = getLogger(__name__)\nlog.debug(texts.STOP, n)\nemit('a stone')"}},
      {"p/q/texts.py",
       {"STOP = 'stop at %d'", "\nSTOP = 'stop at %d'", "def emit(msg): print('> ' + msg)"}},
      {"A.java", {R"(class A { void f() { log.info(text("a.b", n)); } })"}},
      {"A.properties", {"a.b=first text {0}", "a.b=second text {0}"}}};
  std::mt19937 random(16);
  SourceTree tree;
  Snapshot snapshot = indexTree(tree);
  for (int step = 0; step < 60; ++step) {
    const SourceTree before = tree;
    const auto &[path, texts] = versions[random() % versions.size()];
    if (random() % 5 == 0)
      tree.erase(path);
    else
      tree[path] = texts[random() % texts.size()];
    snapshot = reindexTree(snapshot, before, tree);
    ASSERT_EQ(listMessages(snapshot, allMessageFields),
              listMessages(indexTree(tree), allMessageFields))
        << step;
  }
}

TEST(LanguageRules, ApplyOnlyToTheirLanguages) {
  EXPECT_THAT(
      listMessages(
          {{".tracelsp.json",
            R"({"rules": [{"languages": ["go", "python"], "names": ["audit.note"], "format": 2,
                                                              "level": "warning", "prefix": "audit: "}]})"},
           {"a.go", R"(func f() { audit.note(ctx, "id=%d", id) })"},
           {"a.js", R"(audit.note(ctx, "id=%d", id))"},
           {"a.py", R"(audit.note(ctx, "id=%d", id))"}},
          "%p %l %t"),
      testing::AllOf(
          testing::IsSupersetOf({"a.go warning audit: id={id}", "a.py warning audit: id={id}"}),
          testing::Not(testing::Contains(testing::StartsWith("a.js warning")))));
}

TEST(LanguageRules, ReportWhatALanguageWouldIgnore) {
  const auto findErrorField = [](const std::string &rule) {
    return parseConfig(R"({"rules": [)" + rule + "]}").problems.at(0).field;
  };
  EXPECT_EQ(findErrorField(R"({"names": "note!"})"), "rules[0].names");
  EXPECT_EQ(findErrorField(R"({"names": "note", "fields": true})"), "rules[0].fields");
  EXPECT_EQ(findErrorField(R"({"names": "note", "languages": "go", "kind": "stream"})"),
            "rules[0].kind");
}

TEST(DerivedPaths, AreInstalledPackagesAndBuildOutput) {
  for (const char *path : {"node_modules/a/index.js", "web/dist/app.js", "app.min.js",
                           "env/lib/site-packages/a.py", "build/lib/a.py"})
    EXPECT_TRUE(isDerivedPath(path)) << path;
  for (const char *path : {"src/app.js", "dist/main.c", "tool/build/wheel.py", "dist.js"})
    EXPECT_FALSE(isDerivedPath(path)) << path;
}

} // namespace
} // namespace tracelsp
