#include "tests/index/resolve/result_text.h"

#include <gtest/gtest.h>

namespace tracelsp {
namespace {

/// What follows `exact a.cpp:1` in the result.
std::string getValues(const std::string &statement, const std::string &line) {
  const std::string text =
      resolveLine(indexTree({{"a.cpp", "void f() { " + statement + "; }"}}), line);
  const std::string start = "exact a.cpp:1 ";
  return text.starts_with(start) ? text.substr(start.size()) : text;
}

TEST(Values, TypedPlaceholders) {
  EXPECT_EQ(getValues(R"(printf("sample taken %5d|%-4u|%#x|%.2f|%c\n", a, b, c, d, e))",
                      "sample taken   -12|7   |0xbeef|3.50|q"),
            "a=[-12] b=[7] c=[0xbeef] d=[3.50] e=[q]");
}

TEST(Values, ANumberFitsOnlyDigits) {
  const Snapshot tree = indexTree({{"a.c", R"(void f() {
  printf("closing channel %d now\n", id);
  printf("closing channel %s now\n", name);
})"}});
  EXPECT_EQ(resolveLine(tree, "closing channel left now"), "exact a.c:3 name=[left]");
  EXPECT_EQ(resolveLine(tree, "closing channel 4 now"), "ambiguous a.c:2 id=[4] or a.c:3");
}

TEST(Values, AnAddressEndsWithItsDigits) {
  for (const std::string address : {"0x55d0c0de", "00007FF6", "(nil)", "(____ptrval____)"})
    EXPECT_EQ(getValues(R"(printf("released the buffer %p\n", p))",
                        "released the buffer " + address + " [main]"),
              "p=[" + address + "]");
}

TEST(Values, Choices) {
  const std::string statement =
      R"(dbgs() << "evicted as " << (Hot ? "hot" : "very cold") << N << "\n")";
  EXPECT_EQ(getValues(statement, "evicted as very cold7"),
            R"(Hot ? "hot" : "very cold"=[very cold] N=[7])");
}

TEST(Values, AdjacentPlaceholdersAreNotSplit) {
  EXPECT_EQ(getValues(R"(dbgs() << "joined " << A << B << " at last\n")", "joined xyz at last"),
            "A~[xyz] B~[xyz]");
  EXPECT_EQ(getValues(R"(printf("serial number %d%d\n", a, b))", "serial number 123"),
            "a~[123] b~[123]");
}

TEST(Values, WidthsSplitAdjacentNumbers) {
  EXPECT_EQ(
      getValues(R"(printf("serial number %02x%02x%04x\n", a, b, c))", "serial number 0aff0012"),
      "a=[0a] b=[ff] c=[0012]");
}

TEST(Values, ARepeatedSeparatorIsNotGuessed) {
  const std::string statement = R"(printf("cannot copy %s to %s (%d)\n", from, to, code))";
  EXPECT_EQ(getValues(statement, "cannot copy a to b (2)"), "from=[a] to=[b] code=[2]");
  EXPECT_EQ(getValues(statement, "cannot copy a to b to c (2)"),
            "from~[a to b to c] to~[a to b to c] code=[2]");
  EXPECT_EQ(getValues(statement, "cannot copy a to b (1) (2)"), "from=[a] to=[b (1)] code=[2]");
}

TEST(Values, EmptyAndIndented) {
  EXPECT_EQ(getValues(R"(printf("offered languages: %s\n", list))", "offered languages:"),
            "list=[]");
  EXPECT_EQ(getValues(R"(dbgs() << "Deleting instruction: " << *I << "\n")",
                      "Deleting instruction:   ret"),
            "*I=[  ret]");
}

TEST(Values, PastingMayChangeBlanks) {
  EXPECT_EQ(getValues(R"(printf("cache\tlines  flushed %d\n", n))", "cache    lines flushed 3"),
            "n=[3]");
}

} // namespace
} // namespace tracelsp
