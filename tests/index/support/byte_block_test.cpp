#include "index/support/byte_block.h"
#include "index/support/keyword_map.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

namespace tracelsp {
namespace {

/// Calls `check` with texts of every size around the block size. Each has its own allocation, so
/// that AddressSanitizer reports a read past either end.
void forEachRandomText(auto check) {
  std::mt19937 random(1);
  for (size_t trial = 0; trial < 200; ++trial) {
    std::vector<char> bytes(trial % 50);
    for (char &byte : bytes)
      byte = random() % 8 == 0 ? static_cast<char>(random()) : "aab"[random() % 3];
    check(std::string_view(bytes.data(), bytes.size()));
  }
}

TEST(ByteBlock, SearchesLikeTheStandardLibrary) {
  const auto matchB = [](ByteBlock block) { return block == 'b'; };
  forEachRandomText([&](std::string_view text) {
    for (size_t offset = 0; offset <= text.size() + 1; ++offset) {
      EXPECT_EQ(findByteIf(text, offset, matchB),
                std::min(text.find('b', offset), std::max(offset, text.size())));
      for (const std::string_view needle : {"", "b", "bb", "abab", "baaab"})
        EXPECT_EQ(findSubstring(text, needle, offset), text.find(needle, offset));
    }
  });
}

TEST(KeywordMap, DistinguishesWordsWithEqualHashes) {
  static constexpr KeywordMap<int> values = {{{"bat", "bet"}, 1}, {{"bit"}, 2}};
  EXPECT_EQ(values.find("bat"), 1);
  EXPECT_EQ(values.find("bet"), 1);
  EXPECT_EQ(values.find("bit"), 2);
  EXPECT_EQ(values.find("but"), std::nullopt);
  EXPECT_EQ(values.find(""), std::nullopt);
}

} // namespace
} // namespace tracelsp
