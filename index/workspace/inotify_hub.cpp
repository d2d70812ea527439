#include "index/workspace/inotify_hub.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <poll.h>
#include <ranges>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

namespace tracelsp {

Result<std::shared_ptr<InotifyHub>> InotifyHub::acquire() {
  static std::mutex instanceMutex;
  static std::weak_ptr<InotifyHub> instance;
  const std::scoped_lock lock(instanceMutex);
  if (std::shared_ptr<InotifyHub> existing = instance.lock())
    return existing;
  const int inotifyDescriptor = ::inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
  const int stopDescriptor = inotifyDescriptor >= 0 ? ::eventfd(0, EFD_CLOEXEC) : -1;
  if (stopDescriptor < 0) {
    const std::error_code cause(errno, std::generic_category());
    if (inotifyDescriptor >= 0)
      ::close(inotifyDescriptor);
    return makeError("cannot create an inotify instance", cause);
  }
  auto hub = std::make_shared<InotifyHub>(inotifyDescriptor, stopDescriptor);
  instance = hub;
  return hub;
}

InotifyHub::InotifyHub(int inotifyDescriptor, int stopDescriptor)
    : inotifyDescriptor_(inotifyDescriptor), stopDescriptor_(stopDescriptor),
      thread_([this] { readEvents(); }) {}

InotifyHub::~InotifyHub() {
  ::eventfd_write(stopDescriptor_, 1);
  thread_.join();
  ::close(stopDescriptor_);
  ::close(inotifyDescriptor_);
}

Result<int> InotifyHub::addWatch(const std::string &directory, uint32_t mask,
                                 const EventHandler &handler) {
  const int watch =
      ::inotify_add_watch(inotifyDescriptor_, directory.c_str(), mask | IN_MASK_ADD | IN_ONLYDIR);
  if (watch < 0) {
    const std::error_code cause(errno, std::generic_category());
    return makeError("cannot watch '" + directory + "'", cause);
  }
  if (auto &handlers = handlersByWatch_[watch]; !std::ranges::contains(handlers, &handler))
    handlers.push_back(&handler);
  return watch;
}

void InotifyHub::removeWatch(int watch, const EventHandler &handler) {
  const auto entry = handlersByWatch_.find(watch);
  if (entry == handlersByWatch_.end())
    return;
  std::erase(entry->second, &handler);
  if (entry->second.empty()) {
    ::inotify_rm_watch(inotifyDescriptor_, watch);
    handlersByWatch_.erase(entry);
  }
}

void InotifyHub::dispatchEvent(int watch, uint32_t mask, std::string_view name) {
  if ((mask & IN_Q_OVERFLOW) != 0) {
    for (const EventHandler *handler : std::views::values(handlersByWatch_) | std::views::join)
      (*handler)(watch, mask, name);
  } else if (const auto entry = handlersByWatch_.find(watch); entry != handlersByWatch_.end()) {
    for (const EventHandler *handler : entry->second)
      (*handler)(watch, mask, name);
  }
}

void InotifyHub::readEvents() {
  alignas(inotify_event) std::array<char, size_t{64} << 10> buffer;
  std::array<pollfd, 2> descriptors = {
      {{.fd = inotifyDescriptor_, .events = POLLIN}, {.fd = stopDescriptor_, .events = POLLIN}}};
  while (descriptors[1].revents == 0) {
    ::poll(descriptors.data(), descriptors.size(), -1);
    const ssize_t size = ::read(inotifyDescriptor_, buffer.data(), buffer.size());
    const std::scoped_lock lock(mutex_);
    for (ssize_t offset = 0; offset < size;) {
      const auto &event = *reinterpret_cast<const inotify_event *>(&buffer[offset]);
      dispatchEvent(event.wd, event.mask, event.len != 0 ? event.name : "");
      offset += static_cast<ssize_t>(sizeof(inotify_event) + event.len);
    }
  }
}

} // namespace tracelsp
