#include "protocol/json_value.h"

#include "index/support/utf8.h"
#include "protocol/rpc_error.h"

#include <llvm/ADT/StringRef.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tracelsp::protocol {
namespace {

constexpr int maxDepth = 256;
constexpr size_t escapeSize = 6;

/// Returns 0xD800 if `text` starts with an escaped high surrogate, 0xDC00 for a low one, else 0.
unsigned getSurrogateKind(llvm::StringRef text) {
  unsigned unit = 0;
  if (text.size() < escapeSize || !text.starts_with("\\u") ||
      text.substr(2, 4).getAsInteger(16, unit))
    return 0;
  return (unit & 0xF800) == 0xD800 ? unit & 0xFC00 : 0;
}

/// Appends the first escape or character of `text`, or U+FFFD if the parser would reject it.
/// Returns the number of bytes consumed.
size_t appendRepaired(std::string &out, std::string_view text) {
  size_t size = getCharacterSize(text);
  if (const unsigned kind = getSurrogateKind(text)) {
    if (kind != 0xD800 || getSurrogateKind(text.substr(escapeSize)) != 0xDC00) {
      out += replacementCharacter;
      return escapeSize;
    }
    size = 2 * escapeSize;
  } else if (text.starts_with("\\\\")) {
    size = 2;
  }
  out += size == 0 ? replacementCharacter : text.substr(0, size);
  return std::max<size_t>(size, 1);
}

std::string repairUnicode(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    const auto *special = std::find_if(text.begin(), text.end(),
                                       [](char byte) { return byte == '\\' || (byte & 0x80); });
    out.append(text.begin(), special);
    text = {special, text.end()};
    if (!text.empty())
      text.remove_prefix(appendRepaired(out, text));
  }
  return out;
}

/// The parser's callback could limit the depth, but it makes arrays of objects quadratic.
bool exceedsMaxDepth(std::string_view text) {
  int64_t depth = 0;
  bool inString = false;
  for (size_t at = 0; at < text.size() && depth <= maxDepth; ++at) {
    const char byte = text[at];
    if (byte == '\\')
      ++at;
    else if (byte == '"')
      inString = !inString;
    else if (!inString)
      depth += int{byte == '[' || byte == '{'} - int{byte == ']' || byte == '}'};
  }
  return depth > maxDepth;
}

} // namespace

Result<JsonValue> JsonValue::parse(std::string text) {
  if (exceedsMaxDepth(text))
    return makeRpcError(RpcErrorCode::ParseError, "the JSON is nested more than " +
                                                      std::to_string(maxDepth) + " levels deep");
  text = repairUnicode(text);
  try {
    return JsonValue(std::make_shared<const nlohmann::json>(nlohmann::json::parse(text)),
                     "message");
  } catch (const nlohmann::json::exception &error) {
    // `what()` quotes the last token, which can be a whole document.
    return makeRpcError(RpcErrorCode::ParseError,
                        llvm::StringRef(error.what()).take_front(200).str());
  }
}

JsonValue JsonValue::operator[](std::string_view name) const {
  if (isObject())
    if (const auto member = value_->find(name); member != value_->end())
      return {{value_, &*member}, name};
  return {nullptr, name};
}

JsonValue::operator bool() const {
  return value_ && !value_->is_null();
}

bool JsonValue::isArray() const {
  return value_ && value_->is_array();
}

bool JsonValue::isObject() const {
  return value_ && value_->is_object();
}

std::optional<std::string_view> JsonValue::getString() const {
  if (!value_ || !value_->is_string())
    return std::nullopt;
  return value_->get_ref<const std::string &>();
}

std::optional<bool> JsonValue::getBoolean() const {
  if (!value_ || !value_->is_boolean())
    return std::nullopt;
  return value_->get<bool>();
}

std::optional<int64_t> JsonValue::getInteger() const {
  if (!value_ || !value_->is_number_integer() ||
      (value_->is_number_unsigned() && value_->get<uint64_t>() > INT64_MAX))
    return std::nullopt;
  return value_->get<int64_t>();
}

std::optional<std::string> JsonValue::getToken() const {
  if (!value_ || !(value_->is_string() || value_->is_number_integer()))
    return std::nullopt;
  return value_->dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::vector<JsonValue> JsonValue::getElements() const {
  std::vector<JsonValue> elements;
  if (isArray())
    for (const nlohmann::json &element : *value_)
      elements.push_back({{value_, &element}, name_});
  return elements;
}

std::unexpected<Error> JsonValue::makeTypeError(std::string_view expectation) const {
  return makeRpcError(RpcErrorCode::InvalidParams,
                      std::string(name_) + ": expected " + std::string(expectation));
}

Result<> readJson(const JsonValue &value, bool &out) {
  if (!value.getBoolean().has_value())
    return value.makeTypeError("true or false");
  out = *value.getBoolean();
  return {};
}

Result<> readJson(const JsonValue &value, std::string_view &out) {
  if (!value.getString())
    return value.makeTypeError("a string");
  out = *value.getString();
  return {};
}

Result<> readJson(const JsonValue &value, std::string &out) {
  return decodeJson<std::string_view>(value).transform([&](std::string_view text) { out = text; });
}

Result<int64_t> readInteger(const JsonValue &value, int64_t min, int64_t max) {
  if (const std::optional<int64_t> number = value.getInteger();
      number && min <= *number && *number <= max)
    return *number;
  return value.makeTypeError("an integer from " + std::to_string(min) + " to " +
                             std::to_string(max));
}

Result<> readJson(const JsonValue &value, uint32_t &out) {
  return readInteger(value, 0, UINT32_MAX).transform([&](int64_t number) {
    out = static_cast<uint32_t>(number);
  });
}

} // namespace tracelsp::protocol
