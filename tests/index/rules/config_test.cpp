#include "tests/index/support/listing.h"

#include "index/rules/config.h"

namespace tracelsp {
namespace {

Lines formatDiagnostics(const std::string &text) {
  Lines lines;
  for (const ConfigDiagnostic &problem : parseConfig(text).problems)
    lines.push_back(std::to_string(problem.line) + " " + problem.field + ": " + problem.message);
  return lines;
}

TEST(Config, UserRulesHavePrecedence) {
  EXPECT_EQ(listMessages({{".tracelsp.json", R"(// Ours.
{ "levels": { "ours": { "LOUD": { "level": "error" }, "SOFT": { "level": "debug", "enable": "-s" } } },
  "rules": [
    { "names": ["tell{,_once}"], "format": 3, "levelArgument": 1, "levels": "ours",
      "prefix": "[{2}] {__func__}: " },
    { "names": ".put", "dialect": "braces", "level": "warning", "category": "{AREA}", "enable": "--{category}" },
    { "names": "puts", "kind": "ignore" } ] })"},
                          {"a.cpp", R"(#define AREA "io"
void f() { tell(LOUD, id, "a%d", n); tell_once(SOFT, "x", "b"); out.put("{}", n); put("c"); puts("d e"); })"}},
                         "%l [%e] %t (%o)"),
            (Lines{"error [] [{id}] f: a{n} (.tracelsp.json)",
                   "debug [-s] [x] f: b (.tracelsp.json)", "warning [--io] {n} (.tracelsp.json)"}));
}

TEST(Config, ReportsErrorLocationsAndKeepsValidEntries) {
  const std::string text = R"({
  "exclude": ["gen/", 3],
  "rules": [
    { "names": ["a"],
      "level": "loud" },
    { "names": ["b"], "fromat": 2 },
    { "format": 0 },
    { "level": "info" },
    { "names": ["good"], "level": "error" },
    { "names": ["not a name"] }
  ]
})";
  EXPECT_EQ(formatDiagnostics(text),
            (Lines{"2 exclude[1]: expected a string",
                   "5 rules[0].level: expected one of trace, debug, info, "
                   "warning, error, fatal, print, text",
                   "6 rules[1].fromat: unknown field; did you mean \"format\"?",
                   "7 rules[2].format: expected a whole number from 1 to 32",
                   "8 rules[3].names: a rule needs at least one name",
                   "10 rules[5].names[0]: expected a name such as log_warn, "
                   "app::warn, .warn or log_{warn,error}"}));
  EXPECT_EQ(parseConfig(text).exclude, Lines{"gen/"});
  EXPECT_EQ(listMessages({{".tracelsp.json", text}, {"a.c", R"(void f() { a("x"); good("y"); })"}},
                         "%l %t"),
            Lines{"error y"});
}

TEST(Config, ReportsOneDiagnosticForInvalidJson) {
  EXPECT_THAT(formatDiagnostics("{\n\"rules\": [\n}"),
              testing::ElementsAre(testing::StartsWith("3 rules: syntax error")));
  EXPECT_THAT(formatDiagnostics("{\"exclude\": \"caf\xE9\"}"),
              testing::ElementsAre(testing::HasSubstr("UTF-8")));
  EXPECT_EQ(formatDiagnostics(std::string(200'000, '[') + std::string(200'000, ']')),
            Lines{"1 : expected an object"});
  EXPECT_EQ(formatDiagnostics("\xEF\xBB\xBF{\r\n\"exclude\": \"x\"\r\n}"), Lines{});
}

TEST(Config, AcceptsCommentsAndTrailingCommas) {
  const std::string text = R"({
  "exclude": ["a,]", "b\\", "c\",}", // not the end: ]
              "d", /* nor this: */ "e", /* ] */ ],
  "rules": [{ "names": "tell", "format": 2.0, },], // The end.
})";
  EXPECT_EQ(formatDiagnostics(text), Lines{});
  EXPECT_EQ(parseConfig(text).exclude, (Lines{"a,]", "b\\", "c\",}", "d", "e"}));
  EXPECT_EQ(
      listMessages({{".tracelsp.json", text}, {"a.c", R"(void f() { tell("x", "y"); })"}}, "%t"),
      Lines{"y"});
}

TEST(Config, KeepsCompleteEntriesBeforeSyntaxError) {
  const std::string text = R"({ "exclude": "gen/",
  "rules": [{ "names": "good", "level": "error" },
            { "names": "half", "level": error }] })";
  EXPECT_THAT(formatDiagnostics(text),
              testing::ElementsAre(testing::StartsWith("3 rules[1].level: syntax error")));
  EXPECT_EQ(parseConfig(text).exclude, Lines{"gen/"});
  EXPECT_EQ(
      listMessages({{".tracelsp.json", text}, {"a.c", R"(void f() { half("x"); good("y"); })"}},
                   "%l %t"),
      Lines{"error y"});
  // Half of this list would hide files that were asked for.
  EXPECT_EQ(parseConfig(R"({"include": ["a/" "b/"]})").include, Lines{});
  for (size_t size = 1; size < text.size(); ++size)
    EXPECT_EQ(formatDiagnostics(text.substr(0, size)).size(), 1U) << size;
}

TEST(Config, ReportsEachErrorOnce) {
  EXPECT_EQ(formatDiagnostics(R"({"levels": {"v": {}},
                           "rules": [{"names": "a", "levels": "v", "levelArgument": "1"}]})"),
            Lines{"2 rules[0].levelArgument: expected a whole number from 1 to 32"});
  EXPECT_THAT(formatDiagnostics("{\"rules\": [\n{\"format\": 1e999}]}"),
              testing::ElementsAre(testing::StartsWith("2 rules[0].format: a number is too")));
}

TEST(Config, ReportsIgnoredEntries) {
  EXPECT_EQ(
      formatDiagnostics("{\"rules\": [{\"names\": \"a\"}],\n\"rules\": [{\"names\": \"b\"}]}"),
      Lines{"2 rules: given twice; only the last counts"});
  EXPECT_EQ(formatDiagnostics(R"({"include": ["*.{c,h}", "{{name}}/"]})"),
            Lines{"1 include[0]: a pattern has no {a,b}; list each one"});
  EXPECT_EQ(parseConfig(R"({"exclude": ["./gen/", "!./gen/a.c", ".pc/", "../b"]})").exclude,
            (Lines{"/gen/", "!/gen/a.c", ".pc/", "../b"}));
}

TEST(Config, HashDependsOnRulesOnly) {
  EXPECT_EQ(parseConfig(R"({"exclude": ["x"]})").rulesHash, parseConfig("").rulesHash);
  EXPECT_NE(parseConfig(R"({"rules": [{"names": "a"}]})").rulesHash,
            parseConfig(R"({"rules": [{"names": "b"}]})").rulesHash);
}

} // namespace
} // namespace tracelsp
