#include "index/workspace/directory_walker.h"
#include "index/workspace/file_watcher.h"
#include "index/workspace/live_index.h"
#include "tests/index/workspace/temporary_tree.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

namespace fs = std::filesystem;
using TextList = std::vector<std::string>;

template <typename Condition>
bool waitUntil(Condition condition) {
  for (int attempt = 0; attempt < 4000 && !condition(); ++attempt)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  return condition();
}

class LiveIndexTest : public testing::Test {
protected:
  void startIndex(size_t maxWatchCount = SIZE_MAX) {
    index = std::make_unique<LiveIndex>(
        LiveIndex::Options{.root = tree.getRoot(), .maxWatchCount = maxWatchCount},
        LiveIndex::Listener{
            .onConfig = [&](const auto &diagnostics) { diagnosticCount = diagnostics.size(); }});
    ASSERT_TRUE(waitUntil([&] { return index->isReady(); }));
  }

  testing::AssertionResult waitForTexts(const TextList &expected) {
    if (!waitUntil([&] { return listTexts(*index->getSnapshot()) == expected; }))
      return testing::AssertionFailure()
             << testing::PrintToString(listTexts(*index->getSnapshot()));
    // Wait out the walk that follows new watches: it would detect the next change without an event.
    std::this_thread::sleep_for(std::chrono::milliseconds(120));
    return testing::AssertionSuccess();
  }

  TemporaryTree tree;
  std::atomic<size_t> diagnosticCount = 0;
  std::unique_ptr<LiveIndex> index;
};

TEST_F(LiveIndexTest, TracksFileAndDirectoryChanges) {
  startIndex();
  tree.writeFile("a/b/c.c", makePrintfSource("one"));
  EXPECT_TRUE(waitForTexts({"a/b/c.c: one"}));
  fs::rename(tree / "a", tree / "z");
  EXPECT_TRUE(waitForTexts({"z/b/c.c: one"}));
  tree.writeFile("z/b/c.c", makePrintfSource("two"));
  EXPECT_TRUE(waitForTexts({"z/b/c.c: two"}));
  fs::remove_all(tree / "z");
  tree.writeFile("z/b/c.c", makePrintfSource("three"));
  EXPECT_TRUE(waitForTexts({"z/b/c.c: three"}));
  tree.writeFile("z/b/c.c", makePrintfSource("four"));
  EXPECT_TRUE(waitForTexts({"z/b/c.c: four"}));
  fs::rename(tree / "z", tree / "../away");
  EXPECT_TRUE(waitForTexts({}));
}

TEST_F(LiveIndexTest, DetectsARecreatedRoot) {
  tree.writeFile("a.c", makePrintfSource("one"));
  startIndex();
  fs::remove_all(tree.getRoot());
  EXPECT_TRUE(waitForTexts({}));
  tree.writeFile("a.c", makePrintfSource("two"));
  EXPECT_TRUE(waitForTexts({"a.c: two"}));
}

TEST_F(LiveIndexTest, DetectsAReplacedAncestorOfTheRoot) {
  tree.writeFile("p/src/a.c", makePrintfSource("old"));
  waitForStableStamps();
  index = std::make_unique<LiveIndex>(LiveIndex::Options{tree / "p/src"}, LiveIndex::Listener());
  ASSERT_TRUE(waitForTexts({"a.c: old"}));
  fs::rename(tree / "p", tree / "p.old");
  EXPECT_TRUE(waitForTexts({}));
  tree.writeFile("p/src/a.c", makePrintfSource("new"));
  EXPECT_TRUE(waitForTexts({"a.c: new"}));
}

TEST_F(LiveIndexTest, ClosingOneIndexKeepsTheWatchesOfAnother) {
  tree.writeFile("a.c", makePrintfSource("one"));
  startIndex();
  const std::unique_ptr<LiveIndex> first = std::move(index);
  startIndex();
  ASSERT_TRUE(waitForTexts({"a.c: one"}));
  index.reset();
  tree.writeFile("a.c", makePrintfSource("two"));
  EXPECT_TRUE(waitUntil([&] { return listTexts(*first->getSnapshot()) == TextList{"a.c: two"}; }));
}

TEST(FileWatcher, RequiresPollingOnAFileSystemThatIsNotLocal) {
  // Like a network file system, procfs changes without inotify events.
  const TemporaryTree tree;
  for (const std::string &root : {tree.getRoot(), std::string("/proc/self/fdinfo")}) {
    FileWatcher watcher(root);
    watcher.updateWatches(walkTree(root, parseConfig(""), {}, {}));
    EXPECT_EQ(watcher.isComplete(), root == tree.getRoot()) << root;
  }
}

TEST_F(LiveIndexTest, PollsAtTheWatchLimit) {
  tree.writeFile("a/b/c.c", makePrintfSource("one"));
  startIndex(/*maxWatchCount=*/1);
  EXPECT_TRUE(waitForTexts({"a/b/c.c: one"}));
  tree.writeFile("a/b/c.c", makePrintfSource("two"));
  EXPECT_TRUE(waitForTexts({"a/b/c.c: two"}));
}

TEST_F(LiveIndexTest, TracksIgnoreFileChanges) {
  tree.writeFile(".git/HEAD", "");
  tree.writeFile("a.c", makePrintfSource("one"));
  tree.writeFile("b.c", makePrintfSource("two"));
  startIndex();
  tree.writeFile(".gitignore", "a.c");
  EXPECT_TRUE(waitForTexts({"b.c: two"}));
  tree.writeFile(".git/info/exclude", "b.c");
  EXPECT_TRUE(waitForTexts({}));
}

TEST_F(LiveIndexTest, TracksConfigurationChanges) {
  tree.writeFile("a.c", "void f() { utter(\"the one\"); }");
  startIndex();
  EXPECT_TRUE(waitForTexts({}));
  tree.writeFile(".tracelsp.json",
                 R"({"rules": [{"names": ["utter"], "format": 1, "level": "info"}]})");
  EXPECT_TRUE(waitForTexts({"a.c: the one"}));
  tree.writeFile(".tracelsp.json", "{");
  EXPECT_TRUE(waitUntil([&] { return diagnosticCount == 1; }));
}

TEST_F(LiveIndexTest, BufferAppliesImmediatelyAndOverridesTheDisk) {
  tree.writeFile("a.c", makePrintfSource("disk"));
  startIndex();
  index->setBuffer("a.c", makePrintfSource("typed"));
  index->setBuffer("new.c", makePrintfSource("unsaved"));
  EXPECT_EQ(listTexts(*index->getSnapshot()), (TextList{"a.c: typed", "new.c: unsaved"}));
  tree.writeFile("a.c", makePrintfSource("saved"));
  tree.writeFile("b.c", makePrintfSource("other"));
  EXPECT_TRUE(waitForTexts({"a.c: typed", "b.c: other", "new.c: unsaved"}));
  index->removeBuffer("a.c");
  index->removeBuffer("new.c");
  EXPECT_EQ(listTexts(*index->getSnapshot()), (TextList{"a.c: saved", "b.c: other"}));
}

TEST_F(LiveIndexTest, EditedWrapperUpdatesItsCallers) {
  tree.writeFile("log.h", "#define SAY(f) printf(\"disk: \" f)\n");
  tree.writeFile("a.c", "#include \"log.h\"\nvoid f() { SAY(\"hello\"); }");
  startIndex();
  index->setBuffer("log.h", "#define SAY(f) printf(\"typed: \" f)\n");
  EXPECT_TRUE(waitForTexts({"a.c: typed: hello"}));
  index->removeBuffer("log.h");
  EXPECT_TRUE(waitForTexts({"a.c: disk: hello"}));
}

TEST_F(LiveIndexTest, BuffersAreNotCached) {
  tree.writeFile("a.c", makePrintfSource("disk"));
  waitForStableStamps();
  index = std::make_unique<LiveIndex>(LiveIndex::Options{tree.getRoot()}, LiveIndex::Listener());
  index->setBuffer("a.c", makePrintfSource("secret"));
  ASSERT_TRUE(waitUntil([&] { return index->isReady(); }));
  index.reset();
  std::string cached;
  for (const auto &entry : fs::recursive_directory_iterator(tree / "../cache"))
    cached += readFile(entry.path(), SIZE_MAX).value_or("");
  EXPECT_THAT(cached, testing::HasSubstr("disk"));
  EXPECT_THAT(cached, testing::Not(testing::HasSubstr("secret")));
}

TEST_F(LiveIndexTest, ReportsAWorkerExceptionAndRecovers) {
  tree.writeFile("a.c", makePrintfSource("one"));
  std::atomic<bool> hasThrown = false;
  std::atomic<bool> isReported = false;
  const auto throwOnce = [&](size_t, size_t) {
    if (!hasThrown.exchange(true))
      throw std::bad_alloc();
  };
  const auto onError = [&](const Error &error) {
    isReported = error.message.contains("bad_alloc");
  };
  index =
      std::make_unique<LiveIndex>(LiveIndex::Options{tree.getRoot()},
                                  LiveIndex::Listener{.onProgress = throwOnce, .onError = onError});
  EXPECT_TRUE(waitUntil([&] { return isReported.load(); }));
  index->requestRefresh();
  EXPECT_TRUE(waitForTexts({"a.c: one"}));
  index.reset();
}

TEST(LiveIndex, IndexesBuffersWithoutARoot) {
  LiveIndex index({}, {});
  index.setBuffer("/elsewhere/a.c", makePrintfSource("alone"));
  EXPECT_EQ(listTexts(*index.getSnapshot()), TextList{"/elsewhere/a.c: alone"});
  EXPECT_TRUE(waitUntil([&] { return index.isReady(); }));
}

} // namespace
} // namespace tracelsp
