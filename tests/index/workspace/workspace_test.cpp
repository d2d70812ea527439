#include "tests/index/workspace/temporary_tree.h"

#include <gmock/gmock.h>

#include <random>

namespace tracelsp {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

TEST(Workspace, ReadsOnlyChangedFiles) {
  const TemporaryTree tree;
  // These names sort before and after a directory's slash.
  for (const char *path : {"a.c", "a/b.c", "a-b/c.c", "a0.c", "é.c"})
    tree.writeFile(path, makePrintfSource("old"));
  waitForStableStamps();
  EXPECT_EQ(IndexingRun(tree).filesRead, 5U);
  EXPECT_EQ(IndexingRun(tree).filesRead, 0U);
  tree.writeFile("a/b.c", makePrintfSource("new"));
  fs::remove(tree / "a0.c");
  const IndexingRun next(tree);
  EXPECT_EQ(next.filesRead, 1U);
  EXPECT_THAT(listTexts(next.snapshot),
              ElementsAre("a-b/c.c: old", "a.c: old", "a/b.c: new", "é.c: old"));
}

TEST(Workspace, DetectsAnEditWithTheSameSizeAndModificationTime) {
  const TemporaryTree tree;
  tree.writeFile("a.c", makePrintfSource("text 0"));
  const fs::file_time_type time = fs::last_write_time(tree / "a.c");
  for (int edit = 1; edit < 10; ++edit) {
    tree.writeFile("a.c", makePrintfSource("text " + std::to_string(edit)));
    fs::last_write_time(tree / "a.c", time);
    if (edit % 4 == 0)
      waitForStableStamps();
    EXPECT_THAT(listTexts(IndexingRun(tree).snapshot),
                ElementsAre("a.c: text " + std::to_string(edit)));
  }
}

/// Applies random edits. The set of names is small, so that files often depend on each other.
class RandomEditor {
public:
  RandomEditor(const TemporaryTree &tree, unsigned seed) : tree_(tree), random_(seed) {}

  void applyEdit() {
    std::error_code ignoredError;
    switch (random_() % 12) {
    case 0:
      fs::remove(tree_ / choosePath(), ignoredError);
      break;
    case 1:
      fs::rename(tree_ / choosePath(), tree_ / choosePath(), ignoredError);
      break;
    case 2:
      fs::remove_all(tree_ / chooseFrom({"lib", "app", "lib/deep"}), ignoredError);
      break;
    case 3:
      fs::rename(tree_ / chooseFrom({"lib", "app"}), tree_ / chooseFrom({"lib", "app", "lib/deep"}),
                 ignoredError);
      break;
    case 4:
      tree_.writeFile(
          ".tracelsp.json",
          chooseFrom({"{}", R"({"exclude": ["deep"]})", R"({"include": ["*.c"]})", "{oops",
                      R"({"rules": [{"names": ["SAY"], "format": 1, "level": "fatal"}]})"}));
      break;
    default:
      tree_.writeFile(choosePath(), generateSource());
    }
  }

private:
  std::string chooseFrom(std::initializer_list<const char *> choices) {
    return choices.begin()[random_() % choices.size()];
  }
  std::string choosePath() {
    return chooseFrom({"", "lib/", "lib/deep/", "app/"}) +
           chooseFrom({"log.h", "base.h", "a.c", "b.cpp"});
  }
  std::string generateSource() {
    std::string text;
    for (size_t lines = 1 + (random_() % 5); lines > 0; --lines)
      text += chooseFrom({"#include \"log.h\"", "#include \"base.h\"", "#include \"lib/log.h\"",
                          "#define SAY(f, ...) EMIT(\"say: \" f, __VA_ARGS__)",
                          "#define SAY(f, ...) pr_warn(f, __VA_ARGS__)", "#define SAY(f, ...)",
                          "#define EMIT(...) fprintf(stderr, __VA_ARGS__)",
                          "#define EMIT(...) syslog(LOG_ERR, __VA_ARGS__)", "#define TAG \"one\"",
                          "#define TAG \"two\"", "#define pr_fmt(f) \"disk: \" f",
                          "void note(const char *f, ...) { va_list a; vprintf(f, a); }",
                          "void run() { SAY(\"ran %d jobs\\n\", n); }",
                          "void stop() { pr_err(TAG \" has stopped\\n\"); }",
                          "void idle() { note(\"idle for %d s\\n\", s); }",
                          "void work() { EMIT(\"work on %s\\n\", name); }"}) +
              '\n';
    return text;
  }

  const TemporaryTree &tree_;
  std::mt19937 random_;
};

TEST(Workspace, IncrementalIndexEqualsFullIndexAfterRandomEdits) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    const TemporaryTree tree;
    RandomEditor editor(tree, seed);
    Workspace incremental({.root = tree.getRoot(), .useCache = false});
    for (unsigned step = 0; step < 25; ++step) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
      for (unsigned edits = step == 0 ? 20 : 1 + (step % 2); edits > 0; --edits)
        editor.applyEdit();
      // A file with a racy stamp is always read, which would mask a missed dependency.
      if (step % 5 != 4)
        waitForStableStamps();
      const std::string expected = dumpSnapshot(IndexingRun(tree, /*useCache=*/false).snapshot);
      ASSERT_TRUE(incremental.refresh());
      ASSERT_EQ(dumpSnapshot(incremental.getSnapshot()), expected);
      ASSERT_EQ(dumpSnapshot(IndexingRun(tree).snapshot), expected);
    }
  }
}

} // namespace
} // namespace tracelsp
