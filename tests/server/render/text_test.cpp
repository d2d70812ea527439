#include "server/render/escaping.h"
#include "server/render/message_text.h"

#include <gtest/gtest.h>

namespace tracelsp {
namespace {

TEST(EscapeText, EscapesControlCharacters) {
  EXPECT_EQ(escapeText("\x1b]0;title\x07\r\n\t\x7f"), R"(\x1b]0;title\x07\r\n\t\x7f)");
  EXPECT_EQ(escapeText("\xC2\x9B \x9B \xE2\x80\xAE \u2028"),
            R"(\xc2\x9b \x9b \xe2\x80\xae \xe2\x80\xa8)");
}

TEST(EscapeText, KeepsOtherText) {
  EXPECT_EQ(escapeText("é\u00A0😀… a\\b\t", TabHandling::Keep), "é\u00A0😀… a\\b\t");
}

TEST(EscapeText, TruncatesBetweenCharacters) {
  EXPECT_EQ(truncateText("a😀b", 4), "a…");
  EXPECT_EQ(truncateText("a😀b", 6), "a😀b");
}

TEST(ValuesLabel, PlaceholdersWithAnUnknownBoundaryShareAValue) {
  const std::vector<Value> values = {
      {"A", "12", false}, {"B", "12", false}, {"C", ""}, {"D", "x\n"}};
  EXPECT_EQ(formatValuesLabel(values), R"({A}{B} = 12, C = "", D = x\n)");
}

} // namespace
} // namespace tracelsp
