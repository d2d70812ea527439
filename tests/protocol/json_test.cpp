#include "protocol/json_value.h"
#include "protocol/json_writer.h"
#include "protocol/rpc_error.h"

#include <gmock/gmock.h>

namespace tracelsp::protocol {
namespace {

using namespace std::string_literals;

std::string encodeString(std::string_view text) {
  std::string out;
  JsonWriter(out).writeString(text);
  return out;
}

std::string parseString(std::string json) {
  return decodeJson<std::string>(JsonValue::parse(std::move(json)).value()).value();
}

TEST(JsonWriter, SeparatesValuesWithCommas) {
  std::string out;
  JsonWriter json(out);
  json.writeObject([&] {
    json.writeKey("a").writeArray([] {});
    json.writeKey("b").writeObjects(std::vector{1, -2},
                                    [&](int number) { json.writeKey("n").writeNumber(number); });
    json.writeKey("c").writeObject([] {});
    json.writeKey("d").writeArray([&] {
      json.writeNull();
      json.writeBoolean(true);
    });
  });
  EXPECT_EQ(out, R"({"a":[],"b":[{"n":1},{"n":-2}],"c":{},"d":[null,true]})");
}

TEST(JsonWriter, EscapesQuotesAndControlCharacters) {
  EXPECT_EQ(encodeString("\"\\\n\t\0\x1b\x7f\xC2\x9B é😀"s),
            R"("\"\\\n\t\u0000\u001b\u007f\u009b é😀")");
}

TEST(JsonWriter, ReplacesInvalidUtf8) {
  EXPECT_EQ(encodeString("caf\xE9!"), "\"caf\uFFFD!\"");
  EXPECT_EQ(encodeString("\xF0\x9F"), "\"\uFFFD\uFFFD\"");
  EXPECT_EQ(encodeString("\xED\xA0\x80"), "\"\uFFFD\uFFFD\uFFFD\"");
  EXPECT_EQ(encodeString("\xC0\x80"), "\"\uFFFD\uFFFD\"");
}

TEST(JsonValue, RepairsLoneSurrogatesAndInvalidBytes) {
  EXPECT_EQ(parseString(R"("a\ud83d b\ude00")"), "a\uFFFD b\uFFFD");
  EXPECT_EQ(parseString(R"("\ud83d\ud83d\uDE00")"), "\uFFFD😀");
  EXPECT_EQ(parseString(R"("\\ud83d")"), R"(\ud83d)");
  EXPECT_EQ(parseString("\"caf\xE9\""), "caf\uFFFD");
}

TEST(JsonValue, RejectsDeepNestingButNotBracketsInStrings) {
  const std::string deep = std::string(1'000'000, '[') + std::string(1'000'000, ']');
  EXPECT_FALSE(JsonValue::parse(deep));
  EXPECT_EQ(parseString("\"\\\"" + deep + '"').size(), deep.size() + 1);
}

TEST(JsonValue, RejectsInvalidSyntax) {
  for (const char *json : {"", "{", "{} x", "1e999", R"("\u12")", "\"\\", "\xFF"}) {
    const Result<JsonValue> value = JsonValue::parse(json);
    ASSERT_FALSE(value) << json;
    EXPECT_EQ(getRpcErrorCode(value.error()), RpcErrorCode::ParseError);
  }
}

TEST(JsonValue, PerformsNoImplicitConversion) {
  for (const char *json : {"-1", "1.9", "1.0", "true", "4294967297", "\"1\"", "null", "[1]"})
    EXPECT_FALSE(decodeJson<uint32_t>(*JsonValue::parse(json))) << json;
  EXPECT_FALSE(readInteger(*JsonValue::parse("18446744073709551615"), -1, 1));
  EXPECT_FALSE(decodeJson<bool>(*JsonValue::parse("1")));
  EXPECT_EQ(decodeJson<uint32_t>(*JsonValue::parse("4294967295")).value(), UINT32_MAX);
}

TEST(JsonValue, ReportsAMissingMemberOnlyIfItIsRequired) {
  const JsonValue value = *JsonValue::parse(R"({"a": null, "b": [1]})");
  EXPECT_TRUE(value["a"].exists());
  EXPECT_FALSE(value["a"]["x"]["y"].exists());
  std::optional<std::string> optional;
  std::vector<uint32_t> numbers;
  std::string uri;
  EXPECT_TRUE(readMembers(value, "a", optional, "b", numbers, "c", optional));
  EXPECT_EQ(optional, std::nullopt);
  EXPECT_THAT(numbers, testing::ElementsAre(1));
  EXPECT_EQ(readMembers(value, "uri", uri).error().message, "uri: expected a string");
}

TEST(JsonWriter, OmitsAnEmptyOptionalMember) {
  std::string out;
  JsonWriter json(out);
  writeObject(json, "a", std::optional<int>(), "b", std::vector{std::optional<int>(), {1}});
  EXPECT_EQ(out, R"({"b":[null,1]})");
}

} // namespace
} // namespace tracelsp::protocol
