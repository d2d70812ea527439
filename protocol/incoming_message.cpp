#include "protocol/incoming_message.h"

#include <functional>

namespace tracelsp::protocol {
namespace {

/// Sets `message.id` also on failure, if `json` has a valid id.
Result<> readMessage(const JsonValue &json, bool isUtf8, IncomingMessage &message) {
  const auto reject = std::bind_front(makeRpcError, RpcErrorCode::InvalidRequest);
  if (!json.isObject())
    return reject("a message must be an object; LSP has no batches");
  const JsonValue id = json["id"];
  const JsonValue method = json["method"];
  message.id = id.getToken().value_or("null");
  // A response is never answered, so it is not validated further.
  if (!method.exists() && (json["result"].exists() || json["error"].exists())) {
    message.kind = IncomingKind::Response;
    message.succeeded = !json["error"];
    return {};
  }
  message.params = json["params"];
  if (json["jsonrpc"].getString() != "2.0")
    return reject("jsonrpc: expected \"2.0\"");
  if (id.exists() && !id.getToken())
    return reject("id: expected an integer or a string");
  if (!method.getString())
    return reject("method: expected a string");
  if (message.params && !message.params.isObject() && !message.params.isArray())
    return reject("params: expected an object or an array");
  if (!isUtf8)
    return reject("Content-Type: the only supported charset is utf-8");
  message.method = *method.getString();
  message.kind = id.exists() ? IncomingKind::Request : IncomingKind::Notification;
  return {};
}

} // namespace

IncomingMessage decodeMessage(MessageFrame frame) {
  if (!frame.errorMessage.empty())
    return {.error = makeRpcError(RpcErrorCode::ParseError, frame.errorMessage).error()};
  IncomingMessage message;
  const Result<> result = JsonValue::parse(std::move(frame.body)).and_then([&](const auto &json) {
    return readMessage(json, frame.isUtf8, message);
  });
  if (!result)
    message.error = result.error();
  return message;
}

} // namespace tracelsp::protocol
