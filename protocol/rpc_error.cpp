#include "protocol/rpc_error.h"

#include <utility>

namespace tracelsp::protocol {
namespace {

const std::error_category &getRpcErrorCategory() {
  static const struct : std::error_category {
    const char *name() const noexcept override { return "json-rpc"; }
    std::string message(int code) const override { return "JSON-RPC " + std::to_string(code); }
  } category;
  return category;
}

bool hasRpcErrorCode(const Error &error) {
  return error.cause.category() == getRpcErrorCategory();
}

} // namespace

std::unexpected<Error> makeRpcError(RpcErrorCode code, std::string message) {
  return makeError(std::move(message), {std::to_underlying(code), getRpcErrorCategory()});
}

RpcErrorCode getRpcErrorCode(const Error &error) {
  return hasRpcErrorCode(error) ? RpcErrorCode{error.cause.value()} : RpcErrorCode::RequestFailed;
}

std::string getRpcErrorMessage(const Error &error) {
  return hasRpcErrorCode(error) ? error.message : error.toString();
}

} // namespace tracelsp::protocol
