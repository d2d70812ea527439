// Parses JSON from the client and decodes it into C++ types, checking every type and range.
//
// nlohmann_json parses, but its conversions are not used: `get<>` silently turns -1, 1.9 and
// `true` into integers, and `operator[]` on a missing key is undefined. Its parser also rejects the
// lone surrogates that JavaScript emits, and copying a deeply nested value overflows the stack.
#pragma once

#include "index/support/error.h"

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp::protocol {

/// A value in a parsed document, which it keeps alive, or a missing value. Cheap to copy.
class JsonValue {
public:
  JsonValue() = default;
  /// Fails with `ParseError`. Invalid UTF-8 and lone surrogates become U+FFFD.
  static Result<JsonValue> parse(std::string text);

  /// Returns a missing value unless this is an object with the member `name`, which must outlive
  /// the result.
  JsonValue operator[](std::string_view name) const;

  bool exists() const { return value_ != nullptr; }
  /// Returns true if the value exists and is not `null`.
  explicit operator bool() const;
  bool isArray() const;
  bool isObject() const;

  // Each getter returns `nullopt` for a value of another type.
  std::optional<std::string_view> getString() const;
  std::optional<bool> getBoolean() const;
  std::optional<int64_t> getInteger() const;
  /// Returns a string or an integer as JSON text, the form in which ids and tokens are echoed.
  std::optional<std::string> getToken() const;
  /// Empty unless this is an array.
  std::vector<JsonValue> getElements() const;

  /// Returns the `InvalidParams` error "NAME: expected `expectation`" for this member.
  std::unexpected<Error> makeTypeError(std::string_view expectation) const;

private:
  JsonValue(std::shared_ptr<const nlohmann::json> value, std::string_view name)
      : value_(std::move(value)), name_(name) {}

  std::shared_ptr<const nlohmann::json> value_;
  std::string_view name_ = "params";
};

// `readJson(value, out)` is overloaded for each decodable type, and fails with `InvalidParams`.
Result<> readJson(const JsonValue &value, bool &out);
Result<> readJson(const JsonValue &value, std::string &out);
/// `out` is valid while `value` or a copy of it lives.
Result<> readJson(const JsonValue &value, std::string_view &out);
/// Wider than LSP's `uinteger`, because some clients send UINT32_MAX for the end of a line.
Result<> readJson(const JsonValue &value, uint32_t &out);

/// An integer that must be in the closed interval from `Min` to `Max`.
template <int64_t Min, int64_t Max>
struct BoundedInteger {
  int64_t value = 0;
};

Result<int64_t> readInteger(const JsonValue &value, int64_t min, int64_t max);

template <int64_t Min, int64_t Max>
Result<> readJson(const JsonValue &value, BoundedInteger<Min, Max> &out) {
  return readInteger(value, Min, Max).transform([&](int64_t number) { out.value = number; });
}

/// A missing or `null` value leaves `out` unchanged.
template <typename T>
Result<> readJson(const JsonValue &value, std::optional<T> &out) {
  return value ? readJson(value, out.emplace()) : Result<>();
}

template <typename T>
Result<> readJson(const JsonValue &value, std::vector<T> &out) {
  if (!value.isArray())
    return value.makeTypeError("an array");
  for (const JsonValue &element : value.getElements())
    if (Result<> result = readJson(element, out.emplace_back()); !result)
      return result;
  return {};
}

/// Reads the members of `object`, given as alternating names and outputs, up to the first error.
template <typename T, typename... Rest>
Result<> readMembers(const JsonValue &object, std::string_view name, T &out, Rest &&...rest) {
  if (!object.isObject())
    return object.makeTypeError("an object");
  Result<> result = readJson(object[name], out);
  if constexpr (sizeof...(rest) > 0)
    if (result)
      return readMembers(object, rest...);
  return result;
}

template <typename T>
Result<T> decodeJson(const JsonValue &value) {
  T out{};
  return readJson(value, out).transform([&] { return std::move(out); });
}

} // namespace tracelsp::protocol
