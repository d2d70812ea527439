#include "tests/index/support/listing.h"

namespace tracelsp {
namespace {

TEST(Data, IncludesComparedLiteralsAndInputFormats) {
  for (const std::string source :
       {R"(strcmp(text, "disk is full");)",
        R"(if (!app_strncasecmp("disk is full", text, n)) n++;)",
        R"(same = text == "disk is full";)", R"(text.starts_with("disk is full");)",
        R"(counts["disk is full"]++;)", R"(counts.find("disk is full");)",
        R"(sscanf(line, "disk is %d full", &n);)", R"(Switch(text).Case("disk is full", 1);)"})
    EXPECT_EQ(listBody(source, "%l %r"), Lines{"text data"}) << source;
  for (const std::string source :
       {R"(keep("disk is full");)", R"(Switch(text).Case("a", "disk is full");)",
        R"(find_file(name, "disk is full");)"})
    EXPECT_EQ(listBody(source, "%l %r"), Lines{"text output"}) << source;
}

TEST(Data, IncludesDisabledCode) {
  EXPECT_EQ(
      listBody("\n#if 0\n#ifdef X\nputs(\"a\");\n#endif\n#else\nputs(\"b\");\n#endif\nputs(\"c\");",
               "%r"),
      (Lines{"data", "output", "output"}));
}

TEST(Data, IncludesTestFixturesButNotTestOutput) {
  const std::string source = R"(void f() {
    parse("define the input\n");
    EXPECT_EQ(result, "the expected value");
    ok(result, "parses the header");
    printf("ran the checks\n"); })";
  EXPECT_EQ(listMessages({{"tests/a.cpp", source}}, "%r"),
            (Lines{"data", "data", "output", "output"}));
  EXPECT_EQ(listFile(source, "%r"), Lines(4, "output"));
}

TEST(Assertions, SpellTheConditionAsTheCompilerDoes) {
  const std::pair<std::string, std::string> cases[] = {
      {"assert(End <=\n   size( x ));", "End <= size( x )"},
      {"if (deep) BUG_ON(b->owner == NULL);", "b->owner == NULL"},
      {"DCHECK_LT(index, size());", "index < size()"},
      {"g_return_val_if_fail(name != NULL, 0);", "name != NULL"},
      {"\n#define serverAssert(e) ((e) ? 0 : fail(#e))\nserverAssert(n > 0);", "n > 0"},
  };
  for (const auto &[source, text] : cases)
    EXPECT_EQ(listBody(source, "%l %r %t"), Lines{"fatal assertion " + text}) << source;
  EXPECT_EQ(listBody(R"(assert(a < b && "must not be empty");)", "%l %t"),
            (Lines{R"(fatal a < b && "must not be empty")", "text must not be empty"}));
}

TEST(Assertions, ExcludeFunctionsAndCompileTimeChecks) {
  EXPECT_EQ(listBody("reset_control_assert(reset); BUILD_BUG_ON(sizeof(x) > 4); static_assert(N > "
                     "1); assert(0);"),
            Lines{});
}

} // namespace
} // namespace tracelsp
