// Binds a typed request handler to JSON-RPC: decodes its parameters and encodes its result, so
// that no handler reads or writes JSON.
#pragma once

#include "protocol/connection.h"
#include "server/lsp/from_protocol.h"
#include "server/lsp/request_context.h"

#include <functional>

namespace tracelsp::lsp {

/// A handler together with its decoded parameters.
struct BoundRequest {
  std::optional<std::string> documentUri; ///< From `params.textDocument`.
  std::optional<Position> position;       ///< From `params.position`.
  /// Calls the handler and sends its result. May run on any thread.
  std::function<void(const RequestContext &, protocol::Reply &)> run;
};

template <typename Params, typename Response>
Result<BoundRequest> bindRequest(Result<Response> (*handler)(const RequestContext &,
                                                             const Params &),
                                 const protocol::JsonValue &json) {
  return protocol::decodeJson<Params>(json).transform([&](Params params) {
    BoundRequest bound;
    if constexpr (requires { params.textDocument; })
      if (const std::optional<protocol::ResourceIdentifier> document = params.textDocument)
        bound.documentUri = document->uri;
    if constexpr (requires { params.position; })
      bound.position = toSourcePosition(params.position);
    // `json` owns the text that the `string_view` members of `params` point to.
    bound.run = [handler, json, params = std::move(params)](const RequestContext &context,
                                                            protocol::Reply &reply) {
      // A cancelled handler may return a partial result. `~Reply` reports the cancellation.
      if (*context.isCancelled)
        return;
      if (const Result<Response> response = handler(context, params); !*context.isCancelled)
        reply.send(response);
    };
    return bound;
  });
}

template <auto Handler>
Result<BoundRequest> bindHandler(const protocol::JsonValue &params) {
  return bindRequest(Handler, params);
}

struct RequestMethod {
  std::string_view name;
  Result<BoundRequest> (*bind)(const protocol::JsonValue &params) = nullptr;
  /// True if the cost grows with the workspace or with a log, not only with one source file.
  bool isExpensive = false;
  /// True if the handler needs functions without messages, which the on-disk index omits.
  bool needsAllFunctions = false;

  /// Standard requests never wait, because editors delay other servers' results until ours arrives.
  bool waitsForIndex() const { return name.starts_with("tracelsp/"); }
};

} // namespace tracelsp::lsp
