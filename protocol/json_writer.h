// Serializes JSON directly into a string. nlohmann_json is not used for output: building its tree
// costs several times more than finding the messages, and `dump()` throws on the invalid UTF-8 that
// sources contain.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tracelsp {

/// Appends one value to `out`. In an object, call `writeKey` before each value.
class JsonWriter {
public:
  explicit JsonWriter(std::string &out) : out_(out) {}

  /// `name` must not require escaping.
  JsonWriter &writeKey(std::string_view name);
  JsonWriter &writeEscapedKey(std::string_view name) {
    writeString(name);
    out_ += ':';
    needsComma_ = false;
    return *this;
  }

  /// Writes U+FFFD for each invalid byte of `text`.
  void writeString(std::string_view text);
  void writeNumber(int64_t value);
  void writeBoolean(bool value) { writeRaw(value ? "true" : "false"); }
  void writeNull() { writeRaw("null"); }
  /// `json` must be one complete JSON value.
  void writeRaw(std::string_view json);

  template <typename WriteContent>
  void writeObject(WriteContent &&writeContent) {
    openBracket('{');
    writeContent();
    closeBracket('}');
  }

  template <typename WriteElements>
  void writeArray(WriteElements &&writeElements) {
    openBracket('[');
    writeElements();
    closeBracket(']');
  }

  /// Writes an array with one object for each element of `items`.
  template <typename Items, typename WriteContent>
  void writeObjects(const Items &items, WriteContent &&writeContent) {
    writeArray([&] {
      for (const auto &item : items)
        writeObject([&] { writeContent(item); });
    });
  }

private:
  void beginValue() {
    if (needsComma_)
      out_ += ',';
    needsComma_ = true;
  }
  void openBracket(char bracket) {
    beginValue();
    out_ += bracket;
    needsComma_ = false;
  }
  void closeBracket(char bracket) {
    out_ += bracket;
    needsComma_ = true;
  }

  std::string &out_;
  bool needsComma_ = false;
};

// `writeJson(json, value)` is overloaded for each encodable type.
inline void writeJson(JsonWriter &json, std::string_view text) {
  json.writeString(text);
}

/// Writes `null`.
inline void writeJson(JsonWriter &json, std::monostate /*null*/) {
  json.writeNull();
}

template <std::integral T>
void writeJson(JsonWriter &json, T value) {
  if constexpr (std::same_as<T, bool>)
    json.writeBoolean(value);
  else
    json.writeNumber(static_cast<int64_t>(value));
}

template <typename T>
void writeJson(JsonWriter &json, const std::optional<T> &value) {
  if (value)
    writeJson(json, *value);
  else
    json.writeNull();
}

template <typename T>
void writeJson(JsonWriter &json, const std::vector<T> &elements) {
  json.writeArray([&] {
    for (const T &element : elements)
      writeJson(json, element);
  });
}

template <typename... Ts>
void writeJson(JsonWriter &json, const std::variant<Ts...> &value) {
  std::visit([&](const auto &alternative) { writeJson(json, alternative); }, value);
}

/// Writes members, given as alternating names and values, into an open object. Omits an empty
/// `std::optional`.
template <typename T, typename... Rest>
void writeMembers(JsonWriter &json, std::string_view name, const T &value, const Rest &...rest) {
  if constexpr (requires { value.has_value(); }) {
    if (value)
      writeJson(json.writeKey(name), *value);
  } else {
    writeJson(json.writeKey(name), value);
  }
  if constexpr (sizeof...(rest) > 0)
    writeMembers(json, rest...);
}

/// Writes an object with the members that `writeMembers` writes for `namesAndValues`.
template <typename... Ts>
void writeObject(JsonWriter &json, const Ts &...namesAndValues) {
  json.writeObject([&] { writeMembers(json, namesAndValues...); });
}

} // namespace tracelsp
