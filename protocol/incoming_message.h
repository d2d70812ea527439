// Classifies and validates a frame from the client as a JSON-RPC 2.0 message.
#pragma once

#include "protocol/framing.h"
#include "protocol/json_value.h"
#include "protocol/rpc_error.h"

namespace tracelsp::protocol {

enum class IncomingKind : uint8_t { Request, Notification, Response, Invalid };

struct IncomingMessage {
  IncomingKind kind = IncomingKind::Invalid;
  std::string id = "null"; ///< As JSON text.
  std::string method;
  JsonValue params;
  bool succeeded = false;     ///< For a response: true unless it has an `error`.
  std::optional<Error> error; ///< For an invalid message: the error to reply with.
};

IncomingMessage decodeMessage(MessageFrame frame);

} // namespace tracelsp::protocol
