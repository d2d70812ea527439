#include "index/store/tokenizer.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

using testing::ElementsAre;

std::vector<std::string_view> splitIntoWords(std::string_view text) {
  std::vector<std::string_view> words;
  forEachWord(text,
              [&](Word word) { words.push_back(text.substr(word.begin, word.end - word.begin)); });
  return words;
}

TEST(Tokenizer, ReadsWordsOfAnyScript) {
  EXPECT_THAT(splitIntoWords("größe_2 «Служба» → σφάλμα"),
              ElementsAre("größe", "Служба", "σφάλμα"));
  EXPECT_THAT(splitIntoWords("tcp连接，ok"), ElementsAre("tcp", "连", "接", "ok"));
}

TEST(Tokenizer, SkipsInvalidBytesAndEscapeSequences) {
  EXPECT_THAT(splitIntoWords("ab\xff\xc3 \x1b[31mcd\xd0"), ElementsAre("ab", "cd"));
}

TEST(Tokenizer, FoldsCase) {
  EXPECT_EQ(foldCase("ÜBER Служба ΣΑΣ \xff"), "über служба σασ \xff");
  EXPECT_EQ(readWord("СЛУЖБА", 0).hash, readWord("служба", 0).hash);
  EXPECT_NE(readWord("служба", 0).hash, readWord("службы", 0).hash);
  EXPECT_EQ(readWord("tcp连", 0).hash, readWord("TCP", 0).hash);
}

} // namespace
} // namespace tracelsp
