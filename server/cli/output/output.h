// Writes to standard output and standard error. LLVM's `outs()` is not used, because it ends the
// process after a write to a closed pipe.
#pragma once

#include "index/support/error.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace tracelsp::cli {

enum class TerminalColor : uint8_t { Path, Number, Function, Alert, Notice, Dim };

/// Buffered standard output, for one thread at a time. It does not escape: the caller must escape
/// text from sources and logs.
class StandardOutput {
public:
  StandardOutput();

  StandardOutput &operator<<(std::string_view text);
  StandardOutput &operator<<(char character) { return *this << std::string_view(&character, 1); }
  void flush();

  /// Returns false after a write error. Further output is discarded.
  bool isWritable() const { return error_ == 0; }
  /// Flushes the buffer. A closed pipe, as `head` causes, is not an error.
  Result<> finish();

  /// Appends `text` to `line`, in `color` if the output is a terminal. Thread-safe.
  void appendColored(std::string &line, TerminalColor color, std::string_view text) const;

private:
  void write(std::string_view bytes);

  std::string buffer_;
  int error_ = 0;
  bool usesColor_;
};

/// Returns true if `descriptor` is a terminal that supports escape sequences.
bool isTerminal(int descriptor);

/// Prints `tracelsp: message` on standard error, escaped to one line.
void printWarning(std::string_view message);
void writeStandardError(std::string_view text);

} // namespace tracelsp::cli
