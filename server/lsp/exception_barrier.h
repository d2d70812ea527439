// Converts an exception to an error at the top of a thread or of a message handler, so that one
// failure does not terminate the server. Only libraries throw; this project returns `Result`.
#pragma once

#include "protocol/rpc_error.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <exception>

namespace tracelsp::lsp {

/// Calls `function`, and returns an `InternalError` if it throws.
inline Result<> catchExceptions(llvm::function_ref<void()> function) try {
  function();
  return {};
} catch (const std::exception &exception) {
  return protocol::makeRpcError(protocol::RpcErrorCode::InternalError, exception.what());
}

} // namespace tracelsp::lsp
