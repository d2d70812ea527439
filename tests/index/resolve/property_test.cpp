// Prints random messages with random values and log prefixes, and resolves them back.
#include "tests/index/resolve/result_text.h"

#include <gtest/gtest.h>

#include <random>

namespace tracelsp {
namespace {

class Generator {
public:
  explicit Generator(unsigned seed) : random_(seed) {
    for (unsigned file = 0; file < 8; ++file) {
      const std::string path = "src/part" + std::to_string(file) + ".cpp";
      std::string text = "void run" + std::to_string(file) + "() {\n";
      for (unsigned line = 2; line < 22; ++line) {
        statements_.push_back({path + ':' + std::to_string(line)});
        text += makeStatement(statements_.back()) + '\n';
      }
      tree_[path] = text + "}\n";
    }
  }

  const SourceTree &tree() const { return tree_; }

  /// A line of a log, and its expected result.
  std::pair<std::string, std::string> generateLine() {
    const Statement &statement = statements_[drawBelow(statements_.size())];
    std::string text = statement.texts.front();
    std::string expected = "exact " + statement.location;
    for (size_t placeholder = 0; placeholder < statement.kinds.size(); ++placeholder) {
      const std::string value = makeValue(statement.kinds[placeholder]);
      text += value + statement.texts[placeholder + 1];
      expected += " v" + std::to_string(placeholder) + "=[" + value + ']';
    }
    return {addFraming(text), expected};
  }

  size_t drawBelow(size_t limit) { return random_() % limit; }

private:
  struct Statement {
    std::string location;
    std::vector<std::string> texts; ///< Around the placeholders.
    std::string kinds;              ///< As in printf.
  };

  std::string pick(std::initializer_list<const char *> options) {
    return options.begin()[drawBelow(options.size())];
  }

  /// Values are made of other letters, so that no value looks like a message's own text.
  std::string makeWord() {
    std::string word;
    for (size_t syllables = 2 + drawBelow(2); syllables > 0; --syllables)
      word += pick({"ba", "ko", "mi", "tu", "re", "sa", "lo", "ni"});
    return word;
  }

  std::string makeStatement(Statement &statement) {
    const bool isStream = drawBelow(2) == 0;
    statement.texts = {makeWord() + ' ' + makeWord() + ' ' + makeWord()};
    std::string format = statement.texts.front();
    std::string arguments;
    for (size_t placeholder = 0, placeholders = drawBelow(5); placeholder < placeholders;
         ++placeholder) {
      const std::string name = "v" + std::to_string(placeholder);
      const std::string before = pick({" ", ": ", "=", " #"});
      const bool endsInPlaceholder = placeholder + 1 == placeholders && drawBelow(2) == 0;
      const std::string after =
          endsInPlaceholder ? ""
                            : pick({" ", ", ", "; "}) + makeWord() + std::to_string(placeholder);
      statement.kinds += isStream ? "s" : pick({"s", "d", "x", "f"});
      statement.texts.back() += before;
      statement.texts.push_back(after);
      format += before +
                (isStream ? "\" << " + name + " << \"" : std::string{'%', statement.kinds.back()}) +
                after;
      arguments += ", " + name;
    }
    return isStream ? "LLVM_DEBUG(dbgs() << \"" + format + "\\n\");"
                    : "fprintf(stderr, \"" + format + "\\n\"" + arguments + ");";
  }

  std::string makeValue(char kind) {
    const std::string number = std::to_string(drawBelow(100000));
    if (kind == 'd')
      return pick({"", "-"}) + number;
    if (kind == 'x')
      return number + pick({"", "ff", "c0de"});
    if (kind == 'f')
      return number + ".250000";
    return pick({"%x = add q, ", "/w/y z/", "say \"hey\" ", "C:\\new\\", "é€", "{[(", "",
                 "<a|b>: "}) +
           number;
  }

  static std::string quote(const std::string &text, bool asCsv) {
    std::string out = "\"";
    for (const char byte : text) {
      if (byte == '"' || (byte == '\\' && !asCsv))
        out += asCsv ? '"' : '\\';
      out += byte;
    }
    return out + '"';
  }

  std::string addFraming(std::string text) {
    if (drawBelow(4) == 0)
      text = "\033[1;33m" + text + "\033[0m";
    for (size_t depth = drawBelow(4); depth > 0; --depth)
      text = pick({"[  12.345678] ", "Mar  4 09:26:53 box app[71]: ", "> ", "web_1  | ", "WARN ",
                   "2026-03-04T09:26:53.120Z ", "debug2: ", "I0304 09:26:53.1 17 y.cc:40] "}) +
             text;
    switch (drawBelow(8)) {
    case 0:
      return R"({"level":"info","message":)" + quote(text, false) + R"(,"pid":7})";
    case 1:
      return "level=info msg=" + quote(text, false) + " pid=7";
    case 2:
      return "2026-03-04,7," + quote(text, true) + ",,0";
    case 3:
      return text + '\r';
    default:
      return text;
    }
  }

  std::mt19937 random_;
  SourceTree tree_;
  std::vector<Statement> statements_;
};

TEST(ResolveProperty, PrintedLinesResolveToTheirStatementsAndValues) {
  for (unsigned seed = 1; seed <= 5; ++seed) {
    Generator generator(seed);
    Lines log(400);
    Lines expected(log.size());
    for (size_t line = 0; line < log.size(); ++line)
      std::tie(log[line], expected[line]) = generator.generateLine();
    const Lines actual = resolveLines(indexTree(generator.tree()), log);
    for (size_t line = 0; line < log.size(); ++line)
      ASSERT_EQ(actual[line], expected[line]) << "seed " << seed << ": " << log[line];
  }
}

/// Complete, truncated and indented lines, so that every status occurs.
Lines makeDamagedLog(Generator &generator) {
  Lines log(600);
  for (std::string &line : log) {
    line = generator.generateLine().first;
    if (const size_t damage = generator.drawBelow(6); damage == 0)
      line.resize(line.size() * 2 / 3);
    else if (damage == 1)
      line = "    more of a value";
  }
  return log;
}

TEST(ResolveProperty, LayersMakeNoDifference) {
  Generator generator(7);
  SourceTree before = generator.tree();
  before["src/part1.cpp"] = Generator(8).tree().at("src/part1.cpp");
  before["old.cpp"] = before["src/part2.cpp"];
  for (unsigned seed = 10; seed < 20; ++seed) {
    const Generator others(seed);
    for (const auto &[path, text] : others.tree())
      before[std::to_string(seed) + path] = text;
  }
  SourceTree now = before;
  now.erase("old.cpp");
  now["src/part1.cpp"] = generator.tree().at("src/part1.cpp");
  now["copy/part3.cpp"] = now["src/part3.cpp"];
  const Snapshot layered = reindexTree(indexTree(before), before, now);
  ASSERT_GT(layered.getLayers().size(), 1U);
  const Lines log = makeDamagedLog(generator);
  EXPECT_EQ(resolveLines(layered, log), resolveLines(indexTree(now), log));
}

TEST(ResolveProperty, ChunksMakeNoDifference) {
  Generator generator(9);
  SourceTree tree = generator.tree();
  tree["copy/part3.cpp"] = tree["src/part3.cpp"];
  const Snapshot snapshot = indexTree(tree);
  const Lines log = makeDamagedLog(generator);
  const std::vector<std::string_view> lines(log.begin(), log.end());
  Resolver resolver(snapshot);
  Lines chunked;
  while (chunked.size() < lines.size())
    resolver.resolve(
        lines, chunked.size(), std::min(1 + generator.drawBelow(20), lines.size() - chunked.size()),
        [&](size_t, const ResolvedLine &line) { chunked.push_back(formatResult(line)); });
  EXPECT_EQ(chunked, resolveLines(snapshot, log));
}

} // namespace
} // namespace tracelsp
