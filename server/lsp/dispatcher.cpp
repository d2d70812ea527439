#include "server/lsp/dispatcher.h"

#include "server/lsp/exception_barrier.h"
#include "server/lsp/progress_reporter.h"

#include <llvm/Support/ThreadPool.h>

#include <algorithm>
#include <utility>

namespace tracelsp::lsp {
namespace {

/// Independent of the core count, so that an expensive request does not block a cheap one.
constexpr unsigned requestWorkerCount = 4;

/// Must not throw: LLVM's thread pool is compiled without exception support.
void invokeHandler(PendingRequest &request, const RequestContext &context) {
  if (const Result<> result = catchExceptions([&] { request.bound.run(context, request.reply); });
      !result)
    request.reply.sendError(result.error());
}

} // namespace

Dispatcher::Dispatcher(protocol::Connection &connection)
    : connection_(connection), workers_(std::make_unique<llvm::DefaultThreadPool>(
                                   llvm::hardware_concurrency(requestWorkerCount))) {}

Dispatcher::~Dispatcher() {
  for (const std::weak_ptr<PendingRequest> &pending : pendingRequests_)
    if (const std::shared_ptr<PendingRequest> request = pending.lock())
      request->isCancelled = true;
}

std::shared_ptr<PendingRequest> Dispatcher::acceptRequest(std::span<const RequestMethod> methods,
                                                          protocol::IncomingMessage message) {
  const auto method = std::ranges::find(methods, message.method, &RequestMethod::name);
  Result<BoundRequest> bound = method != methods.end()
                                   ? method->bind(message.params)
                                   : protocol::makeRpcError(protocol::RpcErrorCode::MethodNotFound,
                                                            "unknown method " + message.method);
  if (!bound) {
    protocol::Reply(connection_, message.id).sendError(bound.error());
    return nullptr;
  }
  if (pendingRequests_.size() == pendingRequests_.capacity())
    std::erase_if(pendingRequests_, std::mem_fn(&std::weak_ptr<PendingRequest>::expired));
  auto request = std::make_shared<PendingRequest>(connection_, std::move(message.id), *method,
                                                  std::move(*bound));
  request->progressToken = message.params["workDoneToken"].getToken();
  pendingRequests_.push_back(request);
  return request;
}

void Dispatcher::deferRequest(const std::shared_ptr<PendingRequest> &request) {
  if (request->progressToken)
    beginProgress(connection_, *request->progressToken);
  deferredRequests_.push_back(request);
}

void Dispatcher::endDeferral(const PendingRequest &request) {
  if (request.progressToken)
    endProgress(connection_, *request.progressToken);
}

std::vector<std::shared_ptr<PendingRequest>> Dispatcher::takeDeferredRequests() {
  for (const std::shared_ptr<PendingRequest> &request : deferredRequests_)
    endDeferral(*request);
  return std::exchange(deferredRequests_, {});
}

void Dispatcher::runRequest(const std::shared_ptr<PendingRequest> &request,
                            RequestContext context) {
  // Resolving even one log line can take long enough to delay a hover in a source noticeably.
  if (!request->method.isExpensive && context.document.kind == DocumentKind::Source)
    invokeHandler(*request, context);
  else
    workers_->async([request, context = std::move(context)] { invokeHandler(*request, context); });
}

void Dispatcher::cancelRequest(const std::string &id) {
  for (const std::weak_ptr<PendingRequest> &pending : pendingRequests_)
    if (const auto request = pending.lock(); request && request->reply.getId() == id)
      request->isCancelled = true;
  std::erase_if(deferredRequests_, [&](const std::shared_ptr<PendingRequest> &request) {
    if (request->isCancelled)
      endDeferral(*request);
    return request->isCancelled.load();
  });
}

bool Dispatcher::isIdle() {
  std::erase_if(pendingRequests_, std::mem_fn(&std::weak_ptr<PendingRequest>::expired));
  return pendingRequests_.empty();
}

} // namespace tracelsp::lsp
