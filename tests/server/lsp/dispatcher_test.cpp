#include "server/lsp/dispatcher.h"

#include <gmock/gmock.h>

#include <future>
#include <stdexcept>

namespace tracelsp::lsp {
namespace {

Result<std::string> handleEcho(const RequestContext & /*context*/,
                               const protocol::WorkspaceSymbolParams &params) {
  if (params.query.empty())
    throw std::length_error("empty query");
  return params.query;
}

/// Runs one request on a worker thread and returns the response.
std::string dispatchEcho(const std::string &params) {
  static constexpr RequestMethod method = {.name = "echo", .bind = bindHandler<handleEcho>};
  std::promise<std::string> response;
  protocol::Connection connection(
      [&](std::string_view frame) { response.set_value(std::string(frame)); });
  Dispatcher dispatcher(connection);
  const std::string body = R"({"jsonrpc":"2.0","id":1,"method":"echo","params":)" + params + "}";
  if (const auto request = dispatcher.acceptRequest({&method, 1}, protocol::decodeMessage({body})))
    dispatcher.runRequest(request, {.isCancelled = &request->isCancelled});
  return response.get_future().get();
}

TEST(Dispatcher, DecodesParamsAndEncodesTheResult) {
  EXPECT_THAT(dispatchEcho(R"({"query":"a"})"), testing::EndsWith(R"("id":1,"result":"a"})"));
  EXPECT_THAT(dispatchEcho(R"({"query":1})"),
              testing::HasSubstr(R"("code":-32602,"message":"query: expected a string")"));
}

TEST(Dispatcher, ReportsAnExceptionOnAWorkerAsAnInternalError) {
  EXPECT_THAT(dispatchEcho(R"({"query":""})"),
              testing::HasSubstr(R"("code":-32603,"message":"empty query")"));
}

} // namespace

} // namespace tracelsp::lsp
