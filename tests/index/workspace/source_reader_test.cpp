#include "index/workspace/file_stamp.h"
#include "index/workspace/source_reader.h"
#include "tests/index/workspace/temporary_tree.h"

#include <gtest/gtest.h>

namespace tracelsp {
namespace {

using namespace std::string_literals;

class DiskReader : public testing::Test {
protected:
  SourceFile readSource(const std::string &path) {
    return makeDiskReader(tree.getRoot())(path, buffer).value_or(SourceFile{.text = "missing"});
  }
  SourceFile writeAndRead(std::string_view bytes) {
    tree.writeFile("a.c", bytes);
    return readSource("a.c");
  }

  TemporaryTree tree;
  std::string buffer;
};

TEST_F(DiskReader, ReusedBufferHasNoStaleBytes) {
  EXPECT_EQ(writeAndRead("a long first file").text, "a long first file");
  EXPECT_EQ(writeAndRead("short").text, "short");
  EXPECT_EQ(writeAndRead("").text, "");
}

TEST_F(DiskReader, ReadsUtf16InBothByteOrders) {
  EXPECT_EQ(writeAndRead("\xFF\xFEx\0\xE9\0"s).text, "xé");
  EXPECT_EQ(writeAndRead("\xFE\xFF\0x\0\xE9"s).text, "xé");
}

TEST_F(DiskReader, SingleNulIsNotBinary) {
  EXPECT_EQ(writeAndRead("int a;\0 int b;"s).skip, SkipReason::None);
  EXPECT_EQ(writeAndRead("\177ELF\2\1\1\0\0\0\0\0"s).skip, SkipReason::Binary);
  EXPECT_EQ(writeAndRead("i\0n\0t\0 \0a\0"s).skip, SkipReason::Binary);
}

TEST_F(DiskReader, SkipsFifosLinksAndMissingFiles) {
  ASSERT_EQ(::mkfifo((tree / "fifo.c").c_str(), 0600), 0);
  std::filesystem::create_symlink("fifo.c", tree / "link.c");
  EXPECT_EQ(readSource("fifo.c").skip, SkipReason::NotRegular);
  EXPECT_EQ(readSource("link.c").text, "missing");
  EXPECT_EQ(readSource("vanished.c").text, "missing");
}

TEST_F(DiskReader, SkipsAnOversizedFileWithoutReadingIt) {
  tree.writeFile("big.c", "");
  std::filesystem::resize_file(tree / "big.c", maxSourceSize + 1);
  EXPECT_EQ(readSource("big.c").skip, SkipReason::TooLarge);
  EXPECT_TRUE(buffer.empty());
}

TEST(FileStamp, StampInTheCurrentTickIsRacy) {
  // A whole-second timestamp, as on a file system with coarse resolution.
  FileStatus status{};
  status.st_ctim.tv_sec = std::time(nullptr);
  EXPECT_FALSE(isUnchanged(getStampToStore(status), getCurrentStamp(status)));
  status.st_ctim.tv_sec -= 10;
  EXPECT_TRUE(isUnchanged(getStampToStore(status), getCurrentStamp(status)));
}

} // namespace
} // namespace tracelsp
