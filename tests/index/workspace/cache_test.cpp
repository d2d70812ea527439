#include "index/workspace/cache/cache_directory.h"
#include "tests/index/workspace/temporary_tree.h"

#include <gmock/gmock.h>

#include <fstream>
#include <set>

namespace tracelsp {
namespace {

namespace fs = std::filesystem;

constexpr size_t sourceCount = 20;

class CachedTree : public testing::Test {
protected:
  CachedTree() {
    for (size_t index = 0; index < sourceCount; ++index)
      tree.writeFile("src/" + std::to_string(index) + ".c",
                     makePrintfSource("text " + std::to_string(index)));
    waitForStableStamps();
    expected = dumpSnapshot(IndexingRun(tree).snapshot);
  }

  /// Returns the paths of the manifest and the segments.
  std::set<fs::path> listCacheFiles() const {
    std::set<fs::path> files(fs::directory_iterator(directory), {});
    files.erase(directory / "root");
    return files;
  }

  void expectRebuilt(LoadMode loadMode) {
    const IndexingRun next(tree, true, loadMode);
    EXPECT_EQ(next.filesRead, sourceCount);
    EXPECT_EQ(dumpSnapshot(next.snapshot), expected);
    EXPECT_EQ(IndexingRun(tree).filesRead, 0U);
  }

  TemporaryTree tree;
  fs::path directory = getCacheDirectory(tree.getRoot());
  std::string expected;
};

TEST_F(CachedTree, RestoresTheIndex) {
  for (const LoadMode loadMode : {LoadMode::Map, LoadMode::Copy}) {
    const IndexingRun warm(tree, true, loadMode);
    EXPECT_EQ(warm.filesRead, 0U);
    EXPECT_EQ(dumpSnapshot(warm.snapshot), expected);
  }
}

TEST_F(CachedTree, HasOwnerOnlyPermissions) {
  constexpr fs::perms groupAndOthers = fs::perms::group_all | fs::perms::others_all;
  EXPECT_EQ(fs::status(directory).permissions() & groupAndOthers, fs::perms::none);
  for (const fs::path &file : listCacheFiles())
    EXPECT_EQ(fs::status(file).permissions() & groupAndOthers, fs::perms::none);
}

TEST_F(CachedTree, IsRebuiltAfterABitFlip) {
  ASSERT_EQ(listCacheFiles().size(), 2U);
  for (const fs::path &file : listCacheFiles()) {
    for (size_t part = 0; part <= 8; ++part) {
      const auto offset = static_cast<std::streamoff>((fs::file_size(file) - 1) * part / 8);
      std::fstream stream(file, std::ios::in | std::ios::out | std::ios::binary);
      const int byte = stream.seekg(offset).get();
      stream.seekp(offset).put(static_cast<char>(byte ^ 4)).flush();
      expectRebuilt(part % 2 == 0 ? LoadMode::Map : LoadMode::Copy);
    }
  }
}

TEST_F(CachedTree, IsRebuiltAfterTruncationOrDeletion) {
  for (const fs::path &file : listCacheFiles()) {
    for (const size_t size : {size_t{0}, size_t{7}, fs::file_size(file) - 8}) {
      fs::resize_file(file, size);
      expectRebuilt(LoadMode::Map);
    }
    fs::remove(file);
    expectRebuilt(LoadMode::Map);
  }
}

TEST_F(CachedTree, IsRebuiltAfterARuleChange) {
  tree.writeFile(".tracelsp.json",
                 R"({"rules": [{"names": ["say"], "format": 1, "level": "info"}]})");
  expectRebuilt(LoadMode::Map);
}

TEST(Manifest, IsRejectedWithAnotherCacheKey) {
  const std::string bytes = encodeManifest({}, {}, 1);
  EXPECT_TRUE(decodeManifest(bytes, 1));
  EXPECT_FALSE(decodeManifest(bytes, 2));
}

TEST_F(CachedTree, SmallUpdateDoesNotRewriteTheBaseSegment) {
  std::map<fs::path, fs::file_time_type> before;
  for (const fs::path &file : listCacheFiles())
    before[file] = fs::last_write_time(file);
  before.erase(directory / "manifest");
  for (const char *text : {"first", "second", "third"}) {
    tree.writeFile("src/3.c", makePrintfSource(text));
    waitForStableStamps();
    EXPECT_EQ(IndexingRun(tree).filesRead, 1U);
  }
  EXPECT_EQ(listCacheFiles().size(), 3U);
  EXPECT_EQ(fs::last_write_time(before.begin()->first), before.begin()->second);
  EXPECT_EQ(IndexingRun(tree).filesRead, 0U);
}

TEST_F(CachedTree, CopyModeSurvivesTruncationAndRewritesTheCache) {
  IndexingRun server(tree, true, LoadMode::Copy);
  for (const fs::path &file : listCacheFiles())
    fs::resize_file(file, 0);
  EXPECT_EQ(dumpSnapshot(server.snapshot), expected);
  tree.writeFile("new.c", makePrintfSource("new"));
  waitForStableStamps();
  EXPECT_TRUE(server.workspace.refresh() && server.workspace.save());
  EXPECT_EQ(IndexingRun(tree).filesRead, 0U);
}

TEST_F(CachedTree, SecondWriterFailsWithoutBlocking) {
  const Result<File> firstWriter = lockCacheDirectory(directory, tree.getRoot());
  ASSERT_TRUE(firstWriter);
  tree.writeFile("new.c", makePrintfSource("new"));
  const IndexingRun second(tree);
  EXPECT_FALSE(second.isSaved);
  EXPECT_THAT(listTexts(second.snapshot), testing::Contains("new.c: new"));
}

TEST_F(CachedTree, IsEvictedWhenTheRootIsDeleted) {
  clearStaleCaches();
  EXPECT_TRUE(fs::exists(directory));
  fs::remove_all(tree.getRoot());
  clearStaleCaches();
  EXPECT_FALSE(fs::exists(directory));
}

TEST_F(CachedTree, CleanupKeepsFilesThatTracelspDidNotWrite) {
  const fs::path cacheHome = directory.parent_path();
  const fs::path similarName = cacheHome / "0123456789abcdef-0123456789abcdef";
  const std::vector<fs::path> userFiles = {
      cacheHome / "src/work.c", cacheHome / "src/manifest",  cacheHome / "src/root",
      similarName / "manifest", directory / "notes.segment", directory / "notes/manifest"};
  for (const fs::path &file : userFiles) {
    fs::create_directories(file.parent_path());
    std::ofstream(file) << "user data";
  }
  const fs::perms permissions = fs::status(cacheHome / "src").permissions();
  fs::remove_all(tree.getRoot());
  clearStaleCaches();
  for (const fs::path &file : userFiles)
    EXPECT_TRUE(fs::exists(file)) << file;
  EXPECT_EQ(fs::status(cacheHome / "src").permissions(), permissions);
  EXPECT_FALSE(fs::exists(directory / "manifest"));
}

TEST_F(CachedTree, KeepsOnlyTheLatestBuilds) {
  for (int age = 1; age <= 5; ++age) {
    std::string other = directory.string();
    other.replace(other.size() - 16, 16, std::string(16, static_cast<char>('0' + age)));
    fs::copy(directory, other);
    fs::last_write_time(other, fs::last_write_time(directory) - std::chrono::hours(age));
  }
  clearStaleCaches();
  EXPECT_EQ(std::distance(fs::directory_iterator(directory.parent_path()), {}), 3);
  EXPECT_TRUE(fs::exists(directory));
}

} // namespace
} // namespace tracelsp
