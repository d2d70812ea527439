#include "tests/index/support/listing.h"

#include <random>

namespace tracelsp {
namespace {

const std::string cleanSource = R"(#define SAY(format, ...) \
  fprintf(stderr, "app: " format, __VA_ARGS__)
void first(int n) { // a "comment"
  SAY("count %d\n",
      n);
  LLVM_DEBUG({ dbgs() << R"x(two
lines)x" << n; });
}
void second() { puts("joined \
line"); })";

std::string replaceByte(std::string text, char byte, const std::string &replacement) {
  for (size_t offset = text.find(byte); offset != std::string::npos;
       offset = text.find(byte, offset + replacement.size()))
    text.replace(offset, 1, replacement);
  return text;
}

TEST(SourceEncoding, IgnoresByteOrderMarkLineEndingsAndInvalidBytes) {
  const Lines expected = {"4-5 first app: count {n}\n", "6-7 first two\nlines{n}",
                          "9-10 second joined line\n"};
  for (const std::string &text :
       {cleanSource, "\xEF\xBB\xBF" + cleanSource, replaceByte(cleanSource, '\n', "\r\n"),
        replaceByte(cleanSource, '\n', "\r"), "/* caf\xE9 */" + cleanSource + "\n"})
    EXPECT_EQ(listFile(text, "%n-%N %f %t"), expected);
}

TEST(SourceEncoding, CountsColumnsInBytesAndUtf16Units) {
  const Snapshot snapshot = indexTree(
      {{"a.c", "\xEF\xBB\xBFvoid f() { /*\xF0\x9F\x98\x80\xE9*/\tputs(\"\xC3\xA9\"); }"}});
  const Message message(*snapshot.find("a.c"), 0);
  EXPECT_EQ(message.getByteColumn(), 22U);
  EXPECT_EQ(message.getRange(), (Range{{1, 20}, {1, 29}}));
}

TEST(IncompleteSource, KeepsMessagesAroundUnterminatedStatement) {
  for (const std::string incomplete :
       {"printf(\"unfinished", "printf(\"%d\", ", "LLVM_DEBUG(dbgs() << \"x", "LLVM_DEBUG({",
        "call(a, [", "char c = '"}) {
    const Lines lines = listFile("void a() {\n  puts(\"before\");\n  " + incomplete +
                                     "\n  puts(\"after\");\n}\nvoid b() {\n  puts(\"next\");\n}\n",
                                 "%f %t");
    EXPECT_THAT(lines, testing::IsSupersetOf({"a before\n", "a after\n", "b next\n"}))
        << incomplete;
  }
  EXPECT_EQ(listBody("\n  printf(\"typing %d"), Lines{"typing {%d}"});
}

TEST(IncompleteSource, AcceptsDestructorWithoutName) {
  EXPECT_EQ(listFile("struct S { ~() { puts(\"gone\"); } void f() { puts(\"kept\"); } };", "%f %t"),
            (Lines{"S::~ gone\n", "S::f kept\n"}));
}

TEST(IncompleteSource, KeepsPositionsInRangeForPrefixesAndMutations) {
  std::mt19937 random(7);
  for (size_t size = 0; size < 3 * cleanSource.size(); ++size) {
    std::string text = cleanSource.substr(0, size);
    if (size > cleanSource.size())
      text[random() % text.size()] = "\"'(){}#/*\\\n<;"[random() % 13];
    const Snapshot snapshot =
        indexTree({{"a.cpp", text}}, size % 2 == 0 ? IndexMode::Disk : IndexMode::OpenBuffer);
    for (const MessageRecord &message : snapshot.find("a.cpp")->getMessages()) {
      EXPECT_LT(message.range.start, message.range.end) << text;
      EXPECT_LE(message.range.end.line, std::ranges::count(text, '\n') + 1) << text;
    }
  }
}

TEST(PathologicalSource, BoundsRecursiveAndExponentialMacros) {
  std::string source = "#define SELF(x) SELF(x) OTHER(x)\n#define OTHER(x) SELF(x)\n"
                       "#define S0 \"ab\"\n#define M0(x) x x\n#define LOOP LOOP \"x\"\n";
  for (int level = 1; level <= 60; ++level) {
    const std::string current = std::to_string(level);
    const std::string previous = std::to_string(level - 1);
    source += "#define S" + current + " S" + previous + " S" + previous + "\n";
    source += "#define M" + current + "(x) M" + previous + "(x x); M" + previous + "(x x)\n";
  }
  source += R"(void ping(const char *fmt, ...) { pong(fmt); }
               void pong(const char *fmt, ...) { ping(fmt); }
               void f() { SELF("a"); M60("b"); printf(S60); printf("x" S60 LOOP); ping("c"); puts("end"); })";
  const Lines lines = listFile(source, "%t");
  EXPECT_THAT(lines, testing::Each(testing::SizeIs(testing::Lt(100'000))));
  EXPECT_THAT(lines, testing::Contains("end\n"));
}

TEST(PathologicalSource, DeepNestingDoesNotOverflowTheStack) {
  for (const std::string opener : {"(", "{", "g(", "if (a) ", "_(", "a ? \"b\" : "}) {
    std::string body = "printf(\"%s\", ";
    for (int depth = 0; depth < 20'000; ++depth)
      body += opener;
    EXPECT_THAT(
        listFile("void f() {\n  " + body + "\"x\";\n}\nvoid g() {\n  puts(\"end\");\n}\n", "%t"),
        testing::Contains("end\n"))
        << opener;
  }
}

} // namespace
} // namespace tracelsp
