#include "protocol/connection.h"

#include <utility>

namespace tracelsp::protocol {

void Connection::sendMessage(JsonCallback writeBodyMembers) {
  std::string body;
  JsonWriter json(body);
  json.writeObject([&] {
    writeMembers(json, "jsonrpc", "2.0");
    writeBodyMembers(json);
  });
  const std::lock_guard lock(sinkMutex_);
  sink_(encodeFrame(body));
}

void Connection::sendCall(std::string_view id, std::string_view method, JsonCallback writeParams) {
  sendMessage([&](JsonWriter &json) {
    if (!id.empty())
      json.writeKey("id").writeRaw(id);
    writeMembers(json, "method", method);
    if (writeParams)
      writeParams(json.writeKey("params"));
  });
}

std::string Connection::registerRequest(ResponseHandler onResponse) {
  std::string id = std::to_string(++lastRequestId_);
  if (onResponse)
    responseHandlers_.emplace(id, std::move(onResponse));
  return id;
}

void Connection::handleResponse(const IncomingMessage &response) {
  if (auto handler = responseHandlers_.extract(response.id))
    handler.mapped()(response.succeeded);
}

Reply::~Reply() {
  sendError(RpcErrorCode::RequestCancelled, "cancelled");
}

void Reply::sendResult(JsonCallback writeResult) {
  if (isSent_)
    return;
  connection_.sendMessage([&](JsonWriter &json) {
    json.writeKey("id").writeRaw(id_);
    writeResult(json.writeKey("result"));
  });
  // Set last: if `writeResult` throws, nothing was sent and an error response may follow.
  isSent_ = true;
}

void Reply::sendError(const Error &error) {
  if (std::exchange(isSent_, true))
    return;
  connection_.sendMessage([&](JsonWriter &json) {
    json.writeKey("id").writeRaw(id_);
    writeObject(json.writeKey("error"), "code", std::to_underlying(getRpcErrorCode(error)),
                "message", getRpcErrorMessage(error));
  });
}

void Reply::sendError(RpcErrorCode code, std::string message) {
  sendError(makeRpcError(code, std::move(message)).error());
}

} // namespace tracelsp::protocol
