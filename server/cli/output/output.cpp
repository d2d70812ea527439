#include "server/cli/output/output.h"

#include "server/render/escaping.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <poll.h>
#include <unistd.h>

namespace tracelsp::cli {
namespace {

constexpr size_t outputBufferBytes = size_t{64} << 10;

std::string_view getEnvironmentVariable(const char *name) {
  const char *value = std::getenv(name);
  return value != nullptr ? value : "";
}

} // namespace

StandardOutput::StandardOutput()
    : usesColor_(isTerminal(STDOUT_FILENO) && getEnvironmentVariable("NO_COLOR").empty()) {}

StandardOutput &StandardOutput::operator<<(std::string_view text) {
  if (buffer_.size() + text.size() > outputBufferBytes)
    flush();
  if (text.size() > outputBufferBytes)
    write(text);
  else
    buffer_ += text;
  return *this;
}

void StandardOutput::flush() {
  write(buffer_);
  buffer_.clear();
}

void StandardOutput::write(std::string_view bytes) {
  while (isWritable() && !bytes.empty()) {
    const ssize_t written = ::write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) { // Node.js gives its children non-blocking pipes.
      pollfd writable = {STDOUT_FILENO, POLLOUT};
      ::poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      error_ = errno;
    }
  }
}

Result<> StandardOutput::finish() {
  flush();
  if (isWritable() || error_ == EPIPE)
    return {};
  return makeError("cannot write the output", {error_, std::generic_category()});
}

void StandardOutput::appendColored(std::string &line, TerminalColor color,
                                   std::string_view text) const {
  static constexpr std::array<std::string_view, 6> colorCodes = {"\033[35m", "\033[32m", "\033[36m",
                                                                 "\033[31m", "\033[33m", "\033[2m"};
  if (usesColor_)
    line.append(colorCodes[static_cast<size_t>(color)]).append(text).append("\033[0m");
  else
    line += text;
}

bool isTerminal(int descriptor) {
  return ::isatty(descriptor) != 0 && getEnvironmentVariable("TERM") != "dumb";
}

void writeStandardError(std::string_view text) {
  // `std::print` would throw if standard error is closed.
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void printWarning(std::string_view message) {
  writeStandardError("tracelsp: " + escapeText(message) + '\n');
}

} // namespace tracelsp::cli
