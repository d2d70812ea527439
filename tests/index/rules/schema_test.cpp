// Checks tracelsp.schema.json against the rule reader, in both directions.
#include "index/rules/rule_reader.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

namespace tracelsp {
namespace {

using nlohmann::json;

const json &getSchema() {
  static const json schema =
      json::parse(std::ifstream(TRACELSP_SOURCE_DIR "/index/rules/tracelsp.schema.json"));
  return schema;
}

const json &resolveReference(const json &node) {
  return node.contains("$ref")
             ? getSchema().at(json::json_pointer(node["$ref"].get<std::string>().substr(1)))
             : node;
}

/// One kind of object: its schema, the reader's keys, and a valid configuration that contains it.
struct SchemaObject {
  std::string schemaPointer;
  std::span<const std::string_view> readerFields;
  std::string configuration;
  std::string objectPointer;

  const json &getNode() const { return getSchema().at(json::json_pointer(schemaPointer)); }

  /// Returns the reader's diagnostics when `key` is set to `value`, or removed if `value` is null.
  std::vector<ConfigDiagnostic> parseWith(const std::string &key, const json &value) const {
    json document = json::parse(configuration);
    document[json::json_pointer(objectPointer)].merge_patch({{key, value}});
    if (objectPointer.empty() || objectPointer == "/lint")
      return parseConfig(document.dump()).problems;
    JsonDocument parsed(document.dump());
    RuleSet rules;
    readRules(parsed.getRoot(), {OriginKind::Configuration}, rules);
    return parsed.diagnostics;
  }
};

std::vector<SchemaObject> getSchemaObjects() {
  return {
      {"", topLevelFields, "{}", ""},
      {"/properties/lint", lintCheckNames, R"({"lint": {}})", "/lint"},
      {"/properties/rules/items", ruleFields,
       R"({"levels": {"x": {}}, "rules": [{"names": "a", "levelArgument": 1}]})", "/rules/0"},
      {"/properties/switches/items", flagFamilyFields,
       R"({"switches": [{"prefix": "a", "enable": "b"}]})", "/switches/0"},
      {"/properties/catalogs/items", catalogFields, R"({"catalogs": [{"files": "a"}]})",
       "/catalogs/0"},
      {"/properties/options/items", optionFields, R"({"options": [{"prefix": "a"}]})",
       "/options/0"},
      {"/definitions/constants/additionalProperties", levelConstantFields,
       R"({"formatPrefixes": {"A": {}}})", "/formatPrefixes/A"},
  };
}

/// Returns values that the schema `node` accepts: each enumerator, both bounds, one of each type.
std::vector<json> getValidValues(const json &node) {
  if (node.contains("anyOf"))
    return getValidValues(resolveReference(node["anyOf"].front()));
  if (node.contains("enum"))
    return node["enum"].get<std::vector<json>>();
  const json &type = node["type"];
  if (type == "integer")
    return {node["minimum"], node["maximum"]};
  if (type == "boolean")
    return {true, false};
  if (type.is_array())
    return {"x", json::array({"x"})};
  return std::vector<json>(1, type == "string"  ? json("x")
                              : type == "array" ? json::array()
                                                : json::object());
}

TEST(Schema, DeclaresTheKeysOfTheReader) {
  for (const SchemaObject &object : getSchemaObjects()) {
    std::vector<std::string> keys;
    for (const auto &property : object.getNode()["properties"].items())
      keys.push_back(property.key());
    EXPECT_THAT(keys, testing::UnorderedElementsAreArray(object.readerFields));
    EXPECT_EQ(object.getNode()["additionalProperties"], false);
    EXPECT_EQ(object.parseWith("undeclared", 1).size(), 1U) << object.schemaPointer;
  }
}

TEST(Schema, AcceptsTheSameValuesAsTheReader) {
  for (const SchemaObject &object : getSchemaObjects()) {
    // Some values of a rule apply only to the other languages.
    SchemaObject javaObject = object;
    json document = json::parse(object.configuration);
    document["languages"] = "java";
    javaObject.configuration = document.dump();
    for (const auto &[key, property] : object.getNode()["properties"].items()) {
      const json &node = resolveReference(property);
      for (const json &value : getValidValues(node))
        EXPECT_TRUE(object.parseWith(key, value).empty() ||
                    javaObject.parseWith(key, value).empty())
            << key << " = " << value;
      if (key == "$schema")
        continue;
      EXPECT_FALSE(object.parseWith(key, 0.5).empty()) << key;
      if (node.contains("maximum")) {
        EXPECT_FALSE(object.parseWith(key, node["minimum"].get<int>() - 1).empty()) << key;
        EXPECT_FALSE(object.parseWith(key, node["maximum"].get<int>() + 1).empty()) << key;
      }
      if (!node.contains("enum"))
        continue;
      std::string expected = "expected one of";
      for (const json &value : node["enum"])
        expected += (&value == &node["enum"].front() ? " " : ", ") + value.get<std::string>();
      EXPECT_THAT(object.parseWith(key, "undeclared"),
                  testing::ElementsAre(testing::Field(&ConfigDiagnostic::message, expected)));
    }
  }
}

TEST(Schema, RequiresTheSameKeysAsTheReader) {
  for (const SchemaObject &object : getSchemaObjects()) {
    const json required = object.getNode().value("required", json::array());
    for (const std::string_view field : object.readerFields) {
      const std::string key(field);
      EXPECT_EQ(!object.parseWith(key, nullptr).empty(), std::ranges::contains(required, json(key)))
          << key;
    }
  }
}

} // namespace
} // namespace tracelsp
