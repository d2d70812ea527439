#include "index/resolve/decode/number_mask.h"
#include "tests/index/resolve/result_text.h"

#include <gmock/gmock.h>

#include <format>
#include <random>

namespace tracelsp {
namespace {

std::string maskAllNumbers(std::string_view text) {
  std::string masked;
  resolve::NumberMap().maskNumbers(text, nullptr, masked);
  return masked;
}

TEST(NumberMask, NamesAndSourceLinesAreNotNumbers) {
  EXPECT_EQ(maskAllNumbers("mac80211 at pass-2.c:120 took 35ms, 10.0.0.200 0x7ffe10 1.2500"),
            "mac80211 at pass-2.c:120 took 7ms, 7.7.7.7 0x7 7.777");
}

TEST(NumberMask, OffsetsConvertInBothDirections) {
  resolve::NumberMap numbers;
  std::string masked;
  numbers.maskNumbers("a 1234 b 56 c", nullptr, masked);
  ASSERT_EQ(masked, "a 7 b 7 c");
  EXPECT_EQ(numbers.toOriginal(resolve::TextSpan(2, 7)), resolve::TextSpan(2, 11));
  EXPECT_EQ(numbers.toMasked(12), 8U);
}

TEST(NumberMask, PatternsThatDependOnDigitsStillMatch) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void run() {
  pr_err("negotiated protocol version 2 with peer %d\n", peer);
  pr_err("negotiated protocol version 7 with peer %d\n", peer);
  pr_err("negotiated protocol version 31 with peer %d\n", peer);
  pr_err("selected drive letter %c for backups\n", letter);
  pr_err("granted file permissions 0%o to owner\n", mode);
})"}});
  EXPECT_THAT(resolveLines(snapshot, {"negotiated protocol version 31 with peer 400",
                                      "negotiated protocol version 2 with peer 31",
                                      "negotiated protocol version 7 with peer 5",
                                      "selected drive letter 3 for backups",
                                      "granted file permissions 0644 to owner"}),
              testing::ElementsAre("exact a.c:4 peer=[400]", "exact a.c:2 peer=[31]",
                                   "exact a.c:3 peer=[5]", "exact a.c:5 letter=[3]",
                                   "exact a.c:6 mode=[644]"));
  EXPECT_THAT(resolveLine(snapshot, "negotiated protocol version 9 with peer 5"),
              testing::Not(testing::StartsWith("exact")));
}

TEST(NumberMask, LiteralPartsOfANumberStillMatch) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void run() {
  pr_err("bad magic number, expected 0xCAFEBABE in %s\n", path);
  pr_err("descriptor has type 0x1a but no payload\n");
  pr_err("descriptor has type 0x10 but no payload\n");
  pr_err("controller reported status %#X today\n", status);
  pr_err("compiler raised diagnostic E%07d again\n", code);
  pr_err("upstream server answered 4%s instead\n", rest);
})"}});
  EXPECT_THAT(resolveLines(snapshot, {"bad magic number, expected 0xCAFEBABE in a.bin",
                                      "descriptor has type 0x1a but no payload",
                                      "controller reported status 0X1F today",
                                      "compiler raised diagnostic E0001234 again",
                                      "upstream server answered 404 instead"}),
              testing::ElementsAre("exact a.c:2 path=[a.bin]", "exact a.c:3",
                                   "exact a.c:5 status=[0X1F]", "exact a.c:6 code=[0001234]",
                                   "exact a.c:7 rest=[04]"));
}

TEST(NumberMask, CachedAnswersEqualThoseOfANewResolver) {
  const Snapshot snapshot = indexTree({{"disk/a.c", R"(void read_block() {
  pr_info("opening block device %d\n", id);
  pr_err("request %d timed out badly\n", id);
})"},
                                       {"net/b.c", R"(void send_frame() {
  pr_info("negotiating link speed %d\n", speed);
  pr_err("request %d timed out badly\n", id);
})"}});
  std::mt19937 random(1);
  Lines log;
  for (unsigned block = 0; block < 12; ++block)
    for (unsigned pair = 0; pair < 40; ++pair) {
      const auto thread = 100 + (block % 4 == 3 ? random() % 2 : 0);
      log.push_back(std::format("[{}] {} {}", thread,
                                block % 2 == 0 ? "opening block device" : "negotiating link speed",
                                random() % 5000));
      log.push_back(std::format("[100] request {} timed out badly", random() % 5000));
    }
  const Lines results = resolveLines(snapshot, log);
  EXPECT_THAT(results[41], testing::HasSubstr(" disk/a.c:3 id=["));
  EXPECT_THAT(results[121], testing::HasSubstr(" net/b.c:3 id=["));
  const std::vector<std::string_view> lines(log.begin(), log.end());
  for (size_t line = 1; line < lines.size(); line += 14)
    Resolver(snapshot).resolve(lines, line, 1, [&](size_t, const ResolvedLine &result) {
      EXPECT_EQ(formatResult(result), results[line]) << line;
    });
}

} // namespace
} // namespace tracelsp
