// The LSP lifecycle: routes each message according to whether it arrives before `initialize`,
// after `shutdown` or between them.
#pragma once

#include "server/lsp/session.h"

namespace tracelsp::lsp {

/// Used only on the event loop's thread.
class Lifecycle {
public:
  /// Background threads call `wakeEventLoop` when `runPendingWork` has work.
  Lifecycle(ServeOptions options, protocol::Connection &connection,
            std::function<void()> wakeEventLoop)
      : options_(std::move(options)), connection_(connection),
        wakeEventLoop_(std::move(wakeEventLoop)) {}

  void handleMessage(protocol::IncomingMessage message);
  /// Call after each batch of messages, and at least once in each `getPollInterval()`.
  void runPendingWork();
  std::chrono::milliseconds getPollInterval() const;

  /// Ignores further messages. `isFinished` becomes true once the pending requests have been
  /// answered or a timeout has elapsed.
  void beginExit();
  bool isFinished() const;
  int getExitStatus() const { return isShutDown_ ? 0 : 1; }

private:
  void handleRequest(protocol::IncomingMessage message);
  Result<> handleNotification(const protocol::IncomingMessage &message);
  InitializeResult initialize(const InitializeParams &params);
  /// Creates the session on the first message after `initialize`.
  Session &getSession();

  ServeOptions options_;
  protocol::Connection &connection_;
  std::function<void()> wakeEventLoop_;
  std::optional<SessionSettings> settings_;
  std::unique_ptr<Session> session_;
  bool isShutDown_ = false;
  std::optional<std::chrono::steady_clock::time_point> exitDeadline_;
};

} // namespace tracelsp::lsp
