// JSON-RPC and LSP error codes. They travel as the `cause` of an `Error`.
#pragma once

#include "index/support/error.h"

#include <string>
#include <system_error>

namespace tracelsp::protocol {

enum class RpcErrorCode {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  RequestFailed = -32803,
};

std::unexpected<Error> makeRpcError(RpcErrorCode code, std::string message);

/// Returns the code that `makeRpcError` stored in `error`, or `RequestFailed` for any other error.
RpcErrorCode getRpcErrorCode(const Error &error);
/// Returns the `message` member of the response for `error`.
std::string getRpcErrorMessage(const Error &error);

} // namespace tracelsp::protocol
