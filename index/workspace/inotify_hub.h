// The process's one inotify instance, shared by all roots. A user may have only 128 instances by
// default, and each uses a descriptor.
//
// libuv is not used: it hides queue overflows, and its watches belong to the thread of one loop.
#pragma once

#include "index/support/error.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>
#include <thread>
#include <unordered_map>
#include <vector>

namespace tracelsp {

class InotifyHub {
public:
  /// Called on the hub's thread with its lock held. `watch` is -1 after a queue overflow, and
  /// `name` is empty for an event on the watched directory itself.
  using EventHandler = std::function<void(int watch, uint32_t mask, std::string_view name)>;

  /// Returns the shared instance, which lives as long as a caller holds it.
  static Result<std::shared_ptr<InotifyHub>> acquire();

  /// Takes ownership of both descriptors; use `acquire`.
  InotifyHub(int inotifyDescriptor, int stopDescriptor);
  ~InotifyHub();

  /// No event is delivered while the lock is held. The other methods require it.
  std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }

  /// Subscribes `handler` to the events in `mask` on `directory`, and returns the watch descriptor.
  /// Paths of the same directory share a descriptor, and a handler may receive more than `mask`.
  Result<int> addWatch(const std::string &directory, uint32_t mask, const EventHandler &handler);
  void removeWatch(int watch, const EventHandler &handler);

private:
  void readEvents();
  void dispatchEvent(int watch, uint32_t mask, std::string_view name);

  const int inotifyDescriptor_;
  const int stopDescriptor_;
  std::mutex mutex_;
  std::unordered_map<int, std::vector<const EventHandler *>> handlersByWatch_;
  std::thread thread_;
};

} // namespace tracelsp
