#include "protocol/text_document.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

namespace tracelsp::protocol {
namespace {

using testing::ElementsAre;

std::vector<std::string_view> getLines(const TextDocument &document) {
  std::vector<std::string_view> lines(document.getLineCount());
  for (uint32_t number = 0; number < lines.size(); ++number)
    lines[number] = document.getLine(number);
  return lines;
}

std::string applyEdit(std::string_view text, DocumentRange range, std::string_view replacement) {
  TextDocument document(text);
  document.replace(range, replacement);
  return document.getText();
}

TEST(TextDocument, SplitsAtLfCrlfAndCr) {
  EXPECT_THAT(getLines(TextDocument("a\nb\r\nc\rd\r\r\n")),
              ElementsAre("a", "b", "c", "d", "", ""));
  EXPECT_THAT(getLines(TextDocument("a\rb\r\nc\r", LineEndings::OnlyLf)),
              ElementsAre("a\rb", "c\r"));
  EXPECT_THAT(getLines(TextDocument()), ElementsAre(""));
}

TEST(TextDocument, ColumnsCountUtf16) {
  EXPECT_EQ(applyEdit("é😀x", {{0, 3}, {0, 4}}, "y"), "é😀y");
  EXPECT_EQ(applyEdit("😀x", {{0, 1}, {0, 1}}, "y"), "y😀x");
  EXPECT_EQ(applyEdit("\xE9x", {{0, 1}, {0, 2}}, "y"), "\xE9y");
}

TEST(TextDocument, ClampsOutOfRangePositions) {
  EXPECT_EQ(applyEdit("ab\r\ncd", {{0, 9}, {0, UINT32_MAX}}, "x"), "abx\r\ncd");
  EXPECT_EQ(applyEdit("ab\ncd", {{1, 1}, {UINT32_MAX, 0}}, "x"), "ab\ncx");
  EXPECT_EQ(applyEdit("abcd", {{0, 3}, {0, 1}}, ""), "ad");
}

TEST(TextDocument, AppendingPreservesEarlierBlocksAndCopies) {
  const TextDocument before(std::string(300'000, '\n'));
  TextDocument after = before;
  after.replace({{300'000, 0}, {300'000, 0}}, "more\n");
  const size_t last = before.getBlocks().size() - 1;
  ASSERT_GT(last, 1U);
  EXPECT_TRUE(std::ranges::equal(before.getBlocks().first(last), after.getBlocks().first(last)));
  EXPECT_EQ(before.getLine(300'000), "");
  EXPECT_EQ(after.getLine(300'000), "more");
}

TEST(TextDocument, FormsACrlfAcrossBlocks) {
  const std::string line(100'000, 'x');
  TextDocument document(line + '\r' + line);
  ASSERT_EQ(document.getBlocks().size(), 2U);
  document.replace({{1, 0}, {1, 0}}, "\n");
  EXPECT_EQ(document.getLineCount(), 2U);
}

TEST(TextDocument, RandomEditsMatchAStringModel) {
  std::mt19937 random(1);
  const std::string pieces[] = {"\n", "\r", "\r\n", "word", std::string(20'000, 'x')};
  for (const LineEndings lineEndings : {LineEndings::Any, LineEndings::OnlyLf}) {
    TextDocument document("", lineEndings);
    std::string model;
    for (int round = 0; round < 150; ++round) {
      // The offset of each line in `model`.
      std::vector<size_t> starts = {0};
      for (const std::string_view line : getLines(document)) {
        ASSERT_EQ(model.compare(starts.back(), line.size(), line), 0);
        const size_t end = starts.back() + line.size();
        starts.push_back(end + (model.compare(end, 2, "\r\n") == 0 ? 2 : 1));
      }
      ASSERT_EQ(starts.back(), model.size() + 1);
      const auto line = static_cast<uint32_t>(random() % document.getLineCount());
      const DocumentPosition start = document.clamp({line, static_cast<uint32_t>(random() % 3)});
      const DocumentPosition end =
          std::max(start, document.clamp({line + static_cast<uint32_t>(random() % 3), 1}));
      std::string text;
      for (size_t count = random() % 7; count > 0; --count)
        text += pieces[random() % std::size(pieces)];
      const size_t from = starts[start.line] + start.character;
      model.replace(from, starts[end.line] + end.character - from, text);
      document.replace({start, end}, text);
      ASSERT_TRUE(document.getText() == model);
    }
    EXPECT_GT(document.getBlocks().size(), 2U);
  }
}

} // namespace
} // namespace tracelsp::protocol
