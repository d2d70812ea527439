// Reads a log incrementally and in bounded memory, as batches of lines with their context.
#pragma once

#include "index/log/log_stream.h"

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tracelsp::cli {

struct LogBatch {
  /// The lines to resolve, preceded and followed by the available context lines.
  std::span<const std::string_view> lines;
  size_t first = 0;
  size_t count = 0;           ///< 0 at the end of the log.
  size_t firstLineNumber = 0; ///< The line number of `lines[0]`, from 1.
};

/// Opens the log that the operand `path` names; `-` is standard input.
Result<File> openLogOperand(const std::string &path);
/// Fails at the first of `paths` that cannot be opened.
Result<std::vector<File>> openLogOperands(std::span<const std::string> paths);

class LogReader {
public:
  /// A batch has about `batchBytes` bytes if input arrives faster than it is consumed.
  LogReader(File file, size_t batchBytes) : stream_(std::move(file)), batchBytes_(batchBytes) {}

  /// Blocks for one line, then briefly for its context. The result is valid until the next call.
  /// The lines before an input error are returned before the error. A deferred interrupt ends the
  /// log at its last complete line.
  Result<LogBatch> readBatch();

private:
  using Clock = std::chrono::steady_clock;

  void dropHistory();
  /// Returns the index of the line at which the batch ends.
  size_t readUntilBatchIsDue();
  bool waitForInput(Clock::duration timeout);
  void readBlock();
  size_t getLineStart(size_t line) const { return line == 0 ? 0 : lineEnds_[line - 1] + 1; }

  LogStream stream_;
  size_t batchBytes_;
  bool isAtEnd_ = false;
  std::optional<Error> error_;

  std::string buffer_;
  std::vector<size_t> lineEnds_; ///< The end offset of each complete line in `buffer_`.
  size_t returnedLineCount_ = 0; ///< The lines of `buffer_` that earlier batches returned.
  size_t droppedLineCount_ = 0;  ///< The lines before `buffer_`.
  std::vector<std::string_view> lines_;

  /// The total time spent waiting for input. The lookahead timeout uses this clock, so only slow
  /// input, never slow processing, deprives a line of its context.
  Clock::duration idleTime_{};
  std::vector<Clock::duration> arrivalTimes_; ///< One for each of `lineEnds_`, in idle time.
};

} // namespace tracelsp::cli
