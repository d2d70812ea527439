#include "server/cli/interrupt.h"

#include <atomic>
#include <csignal>

namespace tracelsp::cli {
namespace {

std::atomic<bool> hasReceivedInterrupt = false;

} // namespace

void deferInterrupt() {
  struct sigaction action = {};
  ::sigaction(SIGINT, nullptr, &action);
  // A shell starts a background job with SIGINT ignored.
  if (action.sa_handler == SIG_IGN)
    return;
  action.sa_handler = [](int /*signal*/) { hasReceivedInterrupt = true; };
  action.sa_flags = SA_RESETHAND;
  ::sigaction(SIGINT, &action, nullptr);
}

bool isInterrupted() {
  return hasReceivedInterrupt;
}

void raiseDeferredInterrupt() {
  if (hasReceivedInterrupt)
    std::raise(SIGINT);
}

} // namespace tracelsp::cli
