// The events that wake the event loop: a message from the client, the end of the input, or a state
// change on a background thread.
#pragma once

#include "protocol/incoming_message.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace tracelsp::lsp {

struct EventBatch {
  std::vector<protocol::IncomingMessage> messages;
  bool isClosed = false; ///< No message will follow `messages`.
};

/// Any thread may produce events; one thread consumes them.
class EventQueue {
public:
  /// All of `messages` end up in the same batch.
  void pushMessages(std::vector<protocol::IncomingMessage> messages) {
    if (!messages.empty())
      updateAndNotify([&] { std::ranges::move(messages, std::back_inserter(batch_.messages)); });
  }
  void close() {
    updateAndNotify([&] { batch_.isClosed = true; });
  }
  void wakeConsumer() {
    updateAndNotify([] {});
  }

  /// Blocks until there is an event or `timeout` has elapsed.
  EventBatch popBatch(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    condition_.wait_for(lock, timeout, [&] { return hasEvent_; });
    hasEvent_ = false;
    return std::exchange(batch_, {});
  }

private:
  template <typename Update>
  void updateAndNotify(Update &&update) {
    {
      const std::lock_guard lock(mutex_);
      update();
      hasEvent_ = true;
    }
    condition_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable condition_;
  EventBatch batch_;
  bool hasEvent_ = false;
};

} // namespace tracelsp::lsp
