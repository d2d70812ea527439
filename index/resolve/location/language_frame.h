// Parses the stack frames that the runtimes of Rust, Go, Python, Java and JavaScript print. It
// reads no index.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp::resolve {

struct LanguageFrame {
  std::string_view text; ///< The part of the log line that is the frame.
  /// As printed, or derived from a class or module name. Empty if unknown.
  std::string path;
  uint32_t line = 0; ///< 0 if unknown.
  /// The qualifiers and then the name. Empty if unknown or anonymous. Points into the log lines.
  std::vector<std::string_view> function;
  /// The line may be outside the body of `function`, as a closure's or an initializer's may.
  bool isFunctionApproximate = false;
  /// The path may be that of a library, whose `src/lib.rs` is not the tree's.
  bool mayBeLibrary = false;
};

/// The lines around a log line. Go and Rust print a frame's function and location on two lines.
struct AdjacentLines {
  std::string_view previous;
  std::string_view next;
};

/// Parses a frame of Python, Java or JavaScript after any log prefix.
std::optional<LanguageFrame> parseOneLineFrame(std::string_view line);

/// Returns true if `lines.back()` is source code that a Python traceback quotes below a frame.
bool isTracebackSource(std::span<const std::string_view> lines);

/// Parses a frame after any log prefix. Both lines of a two-line frame give the whole frame.
std::optional<LanguageFrame> parseLanguageFrame(std::string_view line, AdjacentLines adjacent);

} // namespace tracelsp::resolve
