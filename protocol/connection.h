// Sends JSON-RPC requests, notifications and responses to the client.
#pragma once

#include "protocol/incoming_message.h"
#include "protocol/json_writer.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <functional>
#include <map>
#include <mutex>

namespace tracelsp::protocol {

using JsonCallback = llvm::function_ref<void(JsonWriter &)>;

/// Any thread may send notifications and responses. A single thread calls `sendRequest` and
/// `handleResponse`.
class Connection {
public:
  using ResponseHandler = std::function<void(bool succeeded)>;

  /// `sink` receives whole frames, one call at a time.
  explicit Connection(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

  void sendNotification(std::string_view method) { sendCall({}, method, {}); }
  template <typename Params>
  void sendNotification(std::string_view method, const Params &params) {
    sendCall({}, method, [&](JsonWriter &json) { writeJson(json, params); });
  }

  void sendRequest(std::string_view method) { sendCall(registerRequest({}), method, {}); }
  template <typename Params>
  void sendRequest(std::string_view method, const Params &params, ResponseHandler onResponse = {}) {
    sendCall(registerRequest(std::move(onResponse)), method,
             [&](JsonWriter &json) { writeJson(json, params); });
  }

  void handleResponse(const IncomingMessage &response);

private:
  friend class Reply;
  /// Returns the id of a new request.
  std::string registerRequest(ResponseHandler onResponse);
  /// An empty `id` makes the call a notification.
  void sendCall(std::string_view id, std::string_view method, JsonCallback writeParams);
  void sendMessage(JsonCallback writeBodyMembers);

  std::function<void(std::string_view)> sink_;
  std::mutex sinkMutex_;
  int64_t lastRequestId_ = 0;
  std::map<std::string, ResponseHandler> responseHandlers_;
};

/// Guarantees exactly one response to a request: a second response is dropped, and the destructor
/// sends `RequestCancelled` if there was none.
class Reply {
public:
  Reply(Connection &connection, std::string id) : connection_(connection), id_(std::move(id)) {}
  Reply(const Reply &) = delete;
  Reply &operator=(const Reply &) = delete;
  ~Reply();

  const std::string &getId() const { return id_; }

  template <typename T>
  void send(const Result<T> &result) {
    if (result)
      sendResult([&](JsonWriter &json) { writeJson(json, *result); });
    else
      sendError(result.error());
  }
  void sendError(const Error &error);
  void sendError(RpcErrorCode code, std::string message);

private:
  void sendResult(JsonCallback writeResult);

  Connection &connection_;
  std::string id_;
  bool isSent_ = false;
};

} // namespace tracelsp::protocol
