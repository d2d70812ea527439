#include "server/lsp/serve.h"

#include "index/support/file.h"
#include "server/lsp/event_queue.h"
#include "server/lsp/exception_barrier.h"
#include "server/lsp/lifecycle.h"

#include <llvm/Support/raw_ostream.h>

#include <poll.h>
#include <thread>
#include <unistd.h>

namespace tracelsp::lsp {
namespace {

/// Returns at the end of the input or on a read error.
void readMessages(const File &input, EventQueue &events) {
  protocol::FrameReader reader;
  std::vector<char> buffer(size_t{64} << 10);
  while (true) {
    const Result<size_t> size = input.readSome(buffer);
    if (!size && size.error().cause == std::errc::resource_unavailable_try_again) {
      pollfd descriptor = {.fd = input.getDescriptor(), .events = POLLIN};
      ::poll(&descriptor, 1, -1);
      continue;
    }
    if (size.value_or(0) == 0)
      return;
    std::vector<protocol::IncomingMessage> messages;
    for (protocol::MessageFrame &frame : reader.feed({buffer.data(), *size}))
      messages.push_back(protocol::decodeMessage(std::move(frame)));
    events.pushMessages(std::move(messages));
  }
}

} // namespace

int runServer(const ServeOptions &options) {
  const auto events = std::make_shared<EventQueue>();
  // Reading on a separate thread avoids a deadlock with a client that writes before it reads. The
  // thread is detached because read(2) cannot be interrupted; it owns only the queue.
  std::thread([events] {
    if (const Result<File> input = File::openStandardInput())
      std::ignore = catchExceptions([&] { readMessages(*input, *events); });
    events->close();
  }).detach();

  llvm::raw_fd_ostream output(STDOUT_FILENO, /*shouldClose=*/false, /*unbuffered=*/true);
  protocol::Connection connection([&](std::string_view frame) {
    output << frame;
    if (output.has_error())
      events->close();
    // Destroying a `raw_fd_ostream` that has an error is fatal.
    output.clear_error();
  });
  Lifecycle lifecycle(options, connection, [&] { events->wakeConsumer(); });
  while (!lifecycle.isFinished()) {
    EventBatch batch = events->popBatch(lifecycle.getPollInterval());
    for (protocol::IncomingMessage &message : batch.messages)
      lifecycle.handleMessage(std::move(message));
    if (batch.isClosed)
      lifecycle.beginExit();
    lifecycle.runPendingWork();
  }
  return lifecycle.getExitStatus();
}

} // namespace tracelsp::lsp
