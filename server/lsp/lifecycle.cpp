#include "server/lsp/lifecycle.h"

#include "server/lsp/exception_barrier.h"

#include <cerrno>
#include <csignal>

namespace tracelsp::lsp {
namespace {

using protocol::IncomingKind;
using protocol::RpcErrorCode;

/// Lets a script that writes its requests and closes the pipe receive the responses.
constexpr std::chrono::seconds exitTimeout(1);

bool hasProcessExited(int processId) {
  return ::kill(processId, 0) != 0 && errno == ESRCH;
}

} // namespace

void Lifecycle::handleMessage(protocol::IncomingMessage message) {
  if (exitDeadline_)
    return;
  const std::string method = message.method;
  Result<> result;
  const Result<> completion = catchExceptions([&] {
    if (message.error)
      protocol::Reply(connection_, message.id).sendError(*message.error);
    else if (message.kind == IncomingKind::Response)
      connection_.handleResponse(message);
    else if (message.kind == IncomingKind::Request)
      handleRequest(std::move(message));
    else
      result = handleNotification(message);
  });
  if (!completion || !result)
    logError(connection_, "ignored " + method, (completion ? result : completion).error());
}

void Lifecycle::handleRequest(protocol::IncomingMessage message) {
  const bool isInitialize = message.method == "initialize";
  if (settings_ && !isShutDown_ && !isInitialize && message.method != "shutdown") {
    getSession().handleRequest(std::move(message));
    return;
  }
  protocol::Reply reply(connection_, message.id);
  if (!settings_ && isInitialize) {
    reply.send(protocol::decodeJson<InitializeParams>(message.params)
                   .transform(std::bind_front(&Lifecycle::initialize, this)));
  } else if (!settings_) {
    reply.sendError(RpcErrorCode::ServerNotInitialized, "the first request must be initialize");
  } else if (isShutDown_) {
    reply.sendError(RpcErrorCode::InvalidRequest, "the server has shut down");
  } else if (isInitialize) {
    reply.sendError(RpcErrorCode::InvalidRequest, "the server is already initialized");
  } else {
    isShutDown_ = true;
    reply.send(Result<std::monostate>());
  }
}

Result<> Lifecycle::handleNotification(const protocol::IncomingMessage &message) {
  if (message.method == "exit")
    beginExit();
  else if (settings_ && !isShutDown_)
    return getSession().handleNotification(message.method, message.params);
  return {};
}

InitializeResult Lifecycle::initialize(const InitializeParams &params) {
  settings_ = params.settings;
  if (params.namesNoRoot)
    settings_->roots = options_.roots;
  // A client outside the server's container names a process that is not visible here.
  if (settings_->parentProcessId && hasProcessExited(*settings_->parentProcessId))
    settings_->parentProcessId.reset();
  return {*settings_};
}

Session &Lifecycle::getSession() {
  if (!session_)
    session_ = std::make_unique<Session>(*settings_, options_, connection_, wakeEventLoop_);
  return *session_;
}

void Lifecycle::runPendingWork() {
  if (settings_ && settings_->parentProcessId && hasProcessExited(*settings_->parentProcessId))
    beginExit();
  if (!session_)
    return;
  const Result<> result = catchExceptions([&] {
    session_->runPendingWork();
    if (!isShutDown_ && !exitDeadline_)
      session_->reportBackgroundEvents();
  });
  if (!result)
    logError(connection_, "cannot update the session", result.error());
}

std::chrono::milliseconds Lifecycle::getPollInterval() const {
  return exitDeadline_ ? std::chrono::milliseconds(5) : RefreshScheduler::minInterval;
}

void Lifecycle::beginExit() {
  if (!exitDeadline_)
    exitDeadline_ = std::chrono::steady_clock::now() + exitTimeout;
}

bool Lifecycle::isFinished() const {
  return exitDeadline_ &&
         (!session_ || session_->isIdle() || std::chrono::steady_clock::now() >= *exitDeadline_);
}

} // namespace tracelsp::lsp
