#include "tests/index/support/listing.h"

#include "index/indexer/incremental_update.h"
#include "index/rules/config.h"

#include <random>

namespace tracelsp {
namespace {

/// Returns the files that an update of `tree` reads after the content of `path` becomes `text`.
Lines listFilesReadByUpdate(SourceTree tree, const std::string &path, const std::string &text) {
  const Snapshot before = indexTree(tree);
  tree[path] = text;
  Lines readPaths;
  const SourceReader readSource = [&](const std::string &name, std::string &) {
    readPaths.push_back(name);
    return std::optional(SourceFile{.text = tree.at(name)});
  };
  EXPECT_TRUE(
      updateSnapshot(before, {{path}, {}}, *parseConfig("").rules, readSource, {.threads = 1}));
  return readPaths;
}

TEST(IncrementalUpdate, ReadsOnlyChangedFilesAndTheirDependents) {
  const std::string header = "#define SAY(f) puts(f)\n#define MAX(a, b) a\n";
  const SourceTree tree = {{"log.h", header},
                           {"user.c", "#include \"log.h\"\nvoid f() { SAY(\"x\"); }"},
                           {"other.c", "void g() { puts(\"y\"); }"}};
  EXPECT_EQ(listFilesReadByUpdate(tree, "other.c", "#define SAY(f) 0"), Lines{"other.c"});
  EXPECT_EQ(listFilesReadByUpdate(tree, "log.h", "\n\n" + header + "#define MIN(a, b) b"),
            Lines{"log.h"});
  EXPECT_EQ(listFilesReadByUpdate(tree, "log.h", "#define SAY(f) perror(f)"),
            (Lines{"log.h", "user.c"}));
}

TEST(IncrementalUpdate, ReturnsNothingWhenCancelled) {
  const std::atomic<bool> cancelled = true;
  const SourceReader readSource = [](const std::string &, std::string &) {
    return std::optional(SourceFile{});
  };
  EXPECT_FALSE(updateSnapshot({}, {{"a.c"}, {}}, *parseConfig("").rules, readSource,
                              {.cancelled = &cancelled}));
}

/// Applies random edits, each of which adds one of `snippets` to one of `paths` or removes a file.
/// An `@` in a snippet becomes a digit.
void expectUpdatesEqualFreshIndex(const Lines &paths, const Lines &snippets) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    std::mt19937 random(seed);
    const IndexMode mode = seed % 2 == 0 ? IndexMode::Disk : IndexMode::OpenBuffer;
    SourceTree tree;
    Snapshot snapshot;
    for (int step = 0; step < 60; ++step) {
      const SourceTree before = tree;
      for (unsigned editCount = 1 + (random() % 2); editCount > 0; --editCount) {
        const std::string &path = paths[random() % paths.size()];
        std::string snippet = snippets[random() % snippets.size()];
        std::ranges::replace(snippet, '@', static_cast<char>('0' + (step % 10)));
        if (random() % 7 == 0)
          tree.erase(path);
        else
          tree[path] = random() % 2 == 0 ? snippet + tree[path] : tree[path] + snippet;
      }
      snapshot = reindexTree(snapshot, before, tree, mode);
      ASSERT_EQ(listMessages(snapshot, allMessageFields),
                listMessages(indexTree(tree, mode), allMessageFields))
          << "seed " << seed << ", step " << step;
      ASSERT_EQ(listTranslations(snapshot, allMessageFields),
                listTranslations(indexTree(tree, mode), allMessageFields))
          << "seed " << seed << ", step " << step;
      EXPECT_LE(snapshot.getLayers().size(), 5U);
    }
  }
}

TEST(IncrementalUpdate, AnySequenceOfEditsEqualsAFreshIndex) {
  const Lines paths = {"a/one.c",   "a/log.h", "a/b/two.cpp", "a/b/log.h",
                       "c/three.c", "c/tag.h", "top.h",       "c/trace-events"};
  const Lines snippets = {
      "#include \"log.h\"\n",
      "#include <tag.h>\n",
      "#include \"top.h\"\n",
      "#undef SAY\n",
      "#define TAG \"t@: \"\n",
      "#define pr_fmt(f) \"p@: \" f\n",
      "#define SAY(f)\n",
      "#define SAY(f) printf(\"s@\" TAG f)\n",
      "#define SAY(f) tell(f)\n",
      "void tell(const char *fmt, ...) { pass(fmt); }\n",
      "void pass(const char *fmt, ...) { syslog(LOG_ERR, TAG \"%s\", fmt); tell(fmt); }\n",
      "void f@() { SAY(\"a\"); }\n",
      "void g@() { tell(\"b\"); pass(\"c\"); }\n",
      "#define DEBUG_TYPE \"pass@\"\n",
      "#define NOTE(f) pr_debug(f)\n",
      "#define NOTE(f) pr_cont(f)\n",
      "#define NOTE(f) LLVM_DEBUG(dbgs() << f)\n",
      "void k@() { NOTE(\"e\"); trace_done(@); }\n",
      "done(int n) \"@ %d\"\n",
      "void h@() { pr_err(TAG \"d\"); }\n"};
  expectUpdatesEqualFreshIndex(paths, snippets);
}

TEST(IncrementalUpdate, AnySequenceOfCatalogEditsEqualsAFreshIndex) {
  expectUpdatesEqualFreshIndex({"a/use.c", "b/use.c", "a/table.h", "b/diag.td", "errors.mes",
                                "t.properties", "a/po/de.po", "po/de.po"},
                               {"\n", "void f@() { raise_error(ER_FULL, n); show(\"a.b\"); }\n",
                                "void g@() { log_error(texts[n]); puts(_(\"no room\")); }\n",
                                "const char *texts[] = {[ER_FULL] = \"table text @\"};\n",
                                "#define ERRORS(X) X(FULL, \"no room\")\n",
                                "def ER_FULL : Warning<\"diagnostic @ of %0\">;\n",
                                "% ER_FULL keyed text @\n", "a.b = property text @\n",
                                "msgid \"no room\"\nmsgstr \"voll @\"\n"});
}

} // namespace
} // namespace tracelsp
