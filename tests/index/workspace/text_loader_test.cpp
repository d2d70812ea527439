#include "index/workspace/overlay.h"
#include "tests/index/workspace/temporary_tree.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

TEST(TextLoader, GivesTheTextOnlyWhileTheFileIsUnchanged) {
  const TemporaryTree tree;
  tree.writeFile("a.c", "\xEF\xBB\xBF" + makePrintfSource("old"));
  waitForStableStamps();
  const IndexingRun fresh(tree);
  const IndexingRun cached(tree);
  ASSERT_EQ(cached.filesRead, 0U);
  for (const IndexingRun *run : {&fresh, &cached})
    EXPECT_EQ(run->snapshot.find("a.c")->loadText(), makePrintfSource("old"));

  tree.writeFile("a.c", "\xEF\xBB\xBF" + makePrintfSource("new"));
  for (const IndexingRun *run : {&fresh, &cached})
    EXPECT_EQ(run->snapshot.find("a.c")->loadText(), std::nullopt);
}

TEST(TextLoader, GivesTheTextOfAFileThatWasJustWritten) {
  const TemporaryTree tree;
  tree.writeFile("a.c", makePrintfSource("text"));
  EXPECT_EQ(IndexingRun(tree).snapshot.find("a.c")->loadText(), makePrintfSource("text"));
}

TEST(TextLoader, GivesEachSnapshotItsOwnVersionOfABuffer) {
  const TemporaryTree tree;
  Overlay overlay(tree.getRoot(), parseConfig("").rules);
  overlay.setBuffer("a.c", makePrintfSource("first"));
  const std::shared_ptr<const Snapshot> first = overlay.getSnapshot();
  overlay.setBuffer("a.c", makePrintfSource("second"));
  EXPECT_EQ(overlay.getSnapshot()->find("a.c")->loadText(), makePrintfSource("second"));
  EXPECT_EQ(first->find("a.c")->loadText(), makePrintfSource("first"));
}

} // namespace
} // namespace tracelsp
