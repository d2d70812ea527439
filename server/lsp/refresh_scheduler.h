// Asks the client to refresh lenses and hints, rate-limited so that a growing log does not cause
// one refresh for each line.
#pragma once

#include "protocol/connection.h"
#include "server/lsp/settings.h"

#include <chrono>

namespace tracelsp::lsp {

struct RefreshCauses {
  bool index = false;
  bool hits = false;
};

class RefreshScheduler {
public:
  static constexpr std::chrono::milliseconds minInterval{250};

  RefreshScheduler(protocol::Connection &connection, const SessionSettings &settings)
      : connection_(connection), client_(settings.client),
        sendsChangeNotifications_(settings.sendsChangeNotifications) {}

  /// `causes` within `minInterval` of the last refresh are kept for a later call.
  void scheduleRefresh(RefreshCauses causes);

private:
  protocol::Connection &connection_;
  protocol::ClientCapabilities client_;
  bool sendsChangeNotifications_;
  RefreshCauses pendingCauses_;
  std::chrono::steady_clock::time_point nextRefreshTime_;
};

} // namespace tracelsp::lsp
