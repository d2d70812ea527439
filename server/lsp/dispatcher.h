// Tracks the requests that have no response yet, and runs their handlers.
#pragma once

#include "server/lsp/binder.h"

#include <span>
namespace llvm {
class ThreadPoolInterface;
} // namespace llvm

namespace tracelsp::lsp {

struct PendingRequest {
  PendingRequest(protocol::Connection &connection, std::string id, const RequestMethod &method,
                 BoundRequest bound)
      : method(method), bound(std::move(bound)), reply(connection, std::move(id)) {}

  const RequestMethod &method;
  BoundRequest bound;
  protocol::Reply reply;
  std::optional<std::string> progressToken; ///< As JSON text.
  std::atomic<bool> isCancelled = false;
};

/// Used only on the event loop's thread.
class Dispatcher {
public:
  explicit Dispatcher(protocol::Connection &connection);
  /// Cancels the pending requests and joins the workers.
  ~Dispatcher();

  /// Binds `message` to one of `methods`. If the method is unknown or the parameters are invalid,
  /// sends the error response and returns null.
  std::shared_ptr<PendingRequest> acceptRequest(std::span<const RequestMethod> methods,
                                                protocol::IncomingMessage message);
  /// Holds `request` until `takeDeferredRequests`, with progress if the client gave a token.
  void deferRequest(const std::shared_ptr<PendingRequest> &request);
  std::vector<std::shared_ptr<PendingRequest>> takeDeferredRequests();
  /// Runs an inexpensive request about a source on the calling thread, and any other on a worker.
  /// An exception from the handler becomes an `InternalError` response.
  void runRequest(const std::shared_ptr<PendingRequest> &request, RequestContext context);

  void cancelRequest(const std::string &id);
  bool isIdle();

private:
  void endDeferral(const PendingRequest &request);

  protocol::Connection &connection_;
  std::vector<std::weak_ptr<PendingRequest>> pendingRequests_;
  std::vector<std::shared_ptr<PendingRequest>> deferredRequests_;
  std::unique_ptr<llvm::ThreadPoolInterface> workers_;
};

} // namespace tracelsp::lsp
