#include "index/support/file.h"
#include "tests/index/workspace/temporary_tree.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

TEST(File, ErrorsNameThePathAndKeepTheCause) {
  const TemporaryTree tree;
  tree.writeFile("three", "abc");
  const Error missing = readFile(tree / "missing", 10).error();
  EXPECT_EQ(missing.cause, std::errc::no_such_file_or_directory);
  EXPECT_THAT(missing.toString(), testing::HasSubstr("/missing': No such file"));
  EXPECT_EQ(readFile(tree / "three", 2).error().cause, std::errc::file_too_large);
  EXPECT_EQ(readFile(tree / "three", 3), "abc");
}

TEST(File, RejectsAFifoWithoutBlocking) {
  const TemporaryTree tree;
  ASSERT_EQ(::mkfifo((tree / "fifo").c_str(), 0600), 0);
  EXPECT_THAT(readFile(tree / "fifo", 10).error().message, testing::HasSubstr("not a regular"));
}

TEST(File, ReadTextFileReturnsUtf8WithoutAByteOrderMark) {
  using namespace std::string_view_literals;
  const TemporaryTree tree;
  for (const std::string_view bytes :
       {"xé"sv, "\xEF\xBB\xBFxé"sv, "\xFF\xFEx\0\xE9\0"sv, "\xFE\xFF\0x\0\xE9"sv}) {
    tree.writeFile("text", bytes);
    EXPECT_EQ(readTextFile(tree / "text", 100), "xé");
  }
  tree.writeFile("text", "\xFF\xFEx");
  EXPECT_THAT(readTextFile(tree / "text", 100).error().message, testing::HasSubstr("UTF-16"));
}

} // namespace
} // namespace tracelsp
