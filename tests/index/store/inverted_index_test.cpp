#include "index/store/inverted_index.h"

#include "tests/index/support/tree.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

using testing::ElementsAre;

class InvertedIndexTest : public testing::Test {
protected:
  std::vector<uint32_t> getPostings(std::string_view word) const {
    const std::span<const uint32_t> found = words.getPostings(words.find(word).value());
    return {found.begin(), found.end()};
  }
  std::vector<std::pair<uint32_t, uint16_t>> getKeyedLines(std::string_view word) const {
    std::vector<std::pair<uint32_t, uint16_t>> lines;
    for (const KeyedLine &line : words.getKeyedLines(words.find(word).value()))
      lines.emplace_back(line.message, line.offset);
    return lines;
  }

  const Snapshot snapshot =
      indexTree({{"a.c", R"(void f() {
  printf("Disk full, disk %d\n", n);
  printf("disk gone\ndisk \033[1mback%s\n", s);
})"},
                 {"b.c", R"(void g() { printf("Disk full, disk %d\n", m); })"}});
  const InvertedIndex &words = snapshot.getLayers().front().segment->getWords();
};

TEST_F(InvertedIndexTest, ListsEachWordOnceInLowerCase) {
  EXPECT_EQ(words.getVocabulary(), "\ndisk\nfull\ngone\nback\n");
  EXPECT_EQ(words.getWordAt(words.getVocabulary().find("ull")), words.find("full"));
  EXPECT_EQ(words.find("dis"), std::nullopt);
  EXPECT_EQ(InvertedIndex().find("disk"), std::nullopt);
}

TEST_F(InvertedIndexTest, ListsEachMessageOfAWordOnce) {
  EXPECT_THAT(getPostings("disk"), ElementsAre(0, 1, 2));
  EXPECT_THAT(getPostings("full"), ElementsAre(0, 2));
}

TEST_F(InvertedIndexTest, KeysEachPatternLineByItsRarestWholeWord) {
  EXPECT_THAT(getKeyedLines("full"), ElementsAre(std::pair(0, 0)));
  EXPECT_THAT(getKeyedLines("gone"), ElementsAre(std::pair(1, 0)));
  EXPECT_THAT(getKeyedLines("disk"), ElementsAre(std::pair(1, 10)));
  EXPECT_THAT(getKeyedLines("back"), ElementsAre());
}

TEST_F(InvertedIndexTest, LinksDuplicates) {
  EXPECT_EQ(words.getNextDuplicate(0), 2U);
  EXPECT_EQ(words.getNextDuplicate(1), InvertedIndex::none);
  EXPECT_EQ(words.getNextDuplicate(2), InvertedIndex::none);
}

TEST(InvertedIndex, IsTheSameOnAnyNumberOfThreads) {
  SourceTree tree;
  for (unsigned number = 0; number < 12000; ++number) {
    const std::string word = {char('a' + number % 26), char('a' + number % 23),
                              char('a' + number % 7)};
    tree[std::to_string(number % 30) + ".c"] +=
        "void f() { printf(\"step " + word + " %d\\n\", n); }\n";
  }
  const Snapshot snapshot = indexTree(tree);
  const std::span<const IndexedFile> files = snapshot.getLayers().front().segment->getFiles();
  EXPECT_TRUE(InvertedIndex::build(files, 1).getBlob().getBytes() ==
              InvertedIndex::build(files, 4).getBlob().getBytes());
}

} // namespace
} // namespace tracelsp
