// Finds stack frames and `file:line` references in a log line. It reads no index.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tracelsp::resolve {

/// All views point into the log line.
struct FileReference {
  std::string_view text; ///< The path and the line number.
  std::string_view path;
  uint32_t line = 0; ///< 0 if unknown.
};

/// Returns the first `path:12`, `path(12)` or `path, line 12` in `text`. The path has an extension.
std::optional<FileReference> findFileReference(std::string_view text);

/// All views point into the log line.
struct StackFrame {
  std::string_view text; ///< From the function or the file, whichever is first, to the last field.
  std::string_view symbol; ///< Starts with the function; see `parseFunctionName`.
  std::string_view module; ///< The executable, shared library or kernel module; may be empty.
  std::optional<FileReference> file;
  bool mayBeInlined = false; ///< `file` may be in a function that is inlined in `symbol`.
};

/// Recognizes the frames of the sanitizers, gdb, lldb, Valgrind, LLVM's crash handler, glibc's
/// `backtrace_symbols` and Linux oopses, after any log prefix.
std::optional<StackFrame> parseStackFrame(std::string_view line);

} // namespace tracelsp::resolve
