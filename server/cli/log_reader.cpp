#include "server/cli/log_reader.h"

#include "index/resolve/resolver.h"
#include "server/cli/interrupt.h"

#include <algorithm>
#include <format>
#include <utility>

namespace tracelsp::cli {
namespace {

/// The limit on the context before, and after, a batch.
constexpr size_t maxContextBytes = maxLogLineBytes;
/// The maximum time that a line waits for the lines after it.
constexpr std::chrono::milliseconds lookaheadTimeout(100);
/// A signal may be delivered to another thread, so an idle reader polls for an interrupt.
constexpr std::chrono::milliseconds interruptPollInterval(200);

} // namespace

Result<File> openLogOperand(const std::string &path) {
  return path == "-" ? File::openStandardInput() : File::openStream(path);
}

Result<std::vector<File>> openLogOperands(std::span<const std::string> paths) {
  std::vector<File> files;
  for (const std::string &path : paths) {
    Result<File> file = openLogOperand(path);
    if (!file)
      return std::unexpected(file.error());
    files.push_back(std::move(*file));
  }
  return files;
}

Result<LogBatch> LogReader::readBatch() {
  dropHistory();
  const size_t end = readUntilBatchIsDue();
  if (end == returnedLineCount_ && error_)
    return std::unexpected(*error_);
  lines_.clear();
  for (size_t line = 0; line < lineEnds_.size(); ++line)
    lines_.emplace_back(buffer_.data() + getLineStart(line), lineEnds_[line] - getLineStart(line));
  const size_t first = std::exchange(returnedLineCount_, end);
  return LogBatch{lines_, first, end - first, droppedLineCount_ + 1};
}

size_t LogReader::readUntilBatchIsDue() {
  while (!isAtEnd_ && !isInterrupted()) {
    const size_t lineCount = lineEnds_.size();
    // The end of the lines that have their full lookahead.
    const size_t readyEnd = lineCount - std::min(lineCount - returnedLineCount_, resolveContext);
    const size_t historyBytes = getLineStart(returnedLineCount_);
    const size_t lookaheadBytes = getLineStart(lineCount) - getLineStart(readyEnd);
    // The context is resolved again for each batch, so a batch must be at least as large.
    if (getLineStart(readyEnd) - historyBytes >=
            std::max({batchBytes_, historyBytes, lookaheadBytes}) ||
        readyEnd - returnedLineCount_ >= batchBytes_ / 32)
      return readyEnd;
    if (lookaheadBytes >= maxContextBytes)
      return lineCount;
    const bool hasPendingLine = lineCount > returnedLineCount_;
    if (waitForInput(hasPendingLine
                         ? arrivalTimes_[returnedLineCount_] + lookaheadTimeout - idleTime_
                         : interruptPollInterval)) {
      readBlock();
      arrivalTimes_.resize(lineEnds_.size(), idleTime_);
    } else if (hasPendingLine) {
      // Lines near their timeout are included, so that slow input does not yield one-line batches.
      const auto firstRecent =
          std::ranges::upper_bound(arrivalTimes_, idleTime_ - lookaheadTimeout / 2);
      return std::max({readyEnd, returnedLineCount_ + 1,
                       static_cast<size_t>(firstRecent - arrivalTimes_.begin())});
    }
  }
  return lineEnds_.size();
}

void LogReader::dropHistory() {
  size_t count = returnedLineCount_ - std::min(returnedLineCount_, resolveHistory);
  while (getLineStart(returnedLineCount_) - getLineStart(count) > maxContextBytes)
    ++count;
  const size_t byteCount = std::min(getLineStart(count), buffer_.size());
  buffer_.erase(0, byteCount);
  lineEnds_.erase(lineEnds_.begin(), lineEnds_.begin() + static_cast<ptrdiff_t>(count));
  arrivalTimes_.erase(arrivalTimes_.begin(), arrivalTimes_.begin() + static_cast<ptrdiff_t>(count));
  for (size_t &end : lineEnds_)
    end -= byteCount;
  returnedLineCount_ -= count;
  droppedLineCount_ += count;
}

bool LogReader::waitForInput(Clock::duration timeout) {
  if (stream_.waitForInput({}))
    return true;
  const Clock::time_point start = Clock::now();
  const bool hasInput = stream_.waitForInput(
      std::chrono::ceil<std::chrono::milliseconds>(std::max(timeout, Clock::duration::zero())));
  idleTime_ += Clock::now() - start;
  return hasInput;
}

void LogReader::readBlock() {
  const size_t oldSize = buffer_.size();
  const Result<bool> hasMore = stream_.appendText(buffer_);
  isAtEnd_ = !hasMore.value_or(false);
  if (!hasMore)
    error_ = hasMore.error();
  for (size_t end = buffer_.find('\n', oldSize);; end = buffer_.find('\n', end + 1)) {
    if (std::min(end, buffer_.size()) - getLineStart(lineEnds_.size()) > maxLogLineBytes) {
      error_ = {std::format("'{}' has a line of more than {} MiB, line {}; 'cut -b 1-100000' "
                            "shortens such lines",
                            stream_.getPath(), maxLogLineBytes >> 20,
                            droppedLineCount_ + lineEnds_.size() + 1)};
      isAtEnd_ = true;
      return;
    }
    if (end == std::string::npos)
      break;
    lineEnds_.push_back(end);
  }
  if (isAtEnd_ && !error_ && getLineStart(lineEnds_.size()) < buffer_.size())
    lineEnds_.push_back(buffer_.size());
}

} // namespace tracelsp::cli
