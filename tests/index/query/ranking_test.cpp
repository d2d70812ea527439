#include "index/query/ranking.h"
#include "tests/index/support/tree.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace tracelsp {
namespace {

class RandomText {
public:
  std::string chooseFrom(std::initializer_list<const char *> choices) {
    return choices.begin()[random_() % choices.size()];
  }
  std::string chooseWord() {
    return chooseFrom({"read", "Read", "ready", "thread", "to", "into", "fail", "failed", "e2fs",
                       "a_b", "eЧтение", "aчтения", "a文件"});
  }
  std::string generateSource() {
    std::string text = "void f() {\n";
    for (int line = 0; line < 3000; ++line)
      text += chooseFrom({"pr_err", "printf"}) + "(\"" + chooseWord() +
              chooseFrom({" ", ": ", " %d "}) + chooseWord() + " " + chooseWord() + "\", n);\n";
    return text + "assert(read_to_fail == 2);\n}\n";
  }

private:
  std::mt19937 random_{7};
};

/// The reference implementation: matches every message, with no index.
std::vector<Message> rankByLinearScan(const Snapshot &snapshot, const QueryMatcher &matcher) {
  std::map<std::tuple<MatchQuality, bool, bool>, std::vector<Message>> byRank;
  for (const Message &message : listMessages(snapshot, {}))
    if (const std::optional<MatchQuality> quality = matcher.matchPattern(message.getPattern()))
      byRank[{*quality, !isLogLevel(message.getLevel()), isTestPath(message.getPath())}].push_back(
          message);
  std::vector<Message> results;
  for (const auto &[key, messages] : byRank)
    results.insert(results.end(), messages.begin(), messages.end());
  return results;
}

TEST(Ranking, IndexedLayeredSearchEqualsLinearScan) {
  RandomText random;
  const Snapshot base = indexTree({{"a.c", random.generateSource()},
                                   {"m.c", random.generateSource()},
                                   {"test/t.c", random.generateSource()}});
  const Snapshot added =
      indexTree({{"b.c", random.generateSource()}, {"m.c", random.generateSource()}});
  const Snapshot snapshot = base.withChanges(added.getLayers().front().segment, {}, 1);

  const auto expectSameRanking = [&](const QueryMatcher &matcher, const std::string &query) {
    const std::vector<Message> expected = rankByLinearScan(snapshot, matcher);
    for (const size_t limit : {size_t{1}, size_t{100}, size_t{5000}}) {
      const SearchResult result = rankMessages(snapshot, matcher, {.limit = limit}).result;
      EXPECT_EQ(result.total, expected.size()) << query;
      EXPECT_TRUE(std::ranges::equal(result.messages,
                                     std::span(expected).first(std::min(limit, expected.size()))))
          << query;
    }
  };
  for (const std::vector<std::string_view> &words : std::vector<std::vector<std::string_view>>{
           {":"}, {"2"}, {"_"}, {"2", ":"}, {":", "to"}, {"_b:"}, {"R"}, {"to", "to", "to"}})
    expectSameRanking(*makeWordMatcher(words), std::string(words.front()));
  for (int round = 0; round < 15; ++round) {
    const std::string first =
        random.chooseWord().substr(round % 2) + random.chooseFrom({"", "", ":"});
    const std::string second =
        random.chooseFrom({"read", "Ready", "thread", "failed", "e2fs"}).substr(0, 2 + (round % 5));
    const std::array<std::string_view, 2> words = {first, second};
    expectSameRanking(*makeWordMatcher(std::span(words).first(round % 3 == 0 ? 1 : 2)),
                      first + " " + second);
    const std::string regex = first + random.chooseFrom({".*", "|", "? ", " (to|fail) "}) + second;
    expectSameRanking(*makeRegexMatcher(regex).value(), regex);
  }
}

} // namespace
} // namespace tracelsp
