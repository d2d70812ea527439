#include "server/lsp/log_resolver.h"

#include "index/support/utf8.h"

#include <algorithm>

namespace tracelsp::lsp {
namespace {

/// A context line costs as much as a requested one, so the context is also limited in bytes.
constexpr size_t maxContextBytes = size_t{512} << 10;

bool hasFullMatch(const ResolvedLine &line) {
  return line.status != Status::None && line.status != Status::Approximate;
}

/// Counts the lines from `start` in `direction` that fit in both `maxLines` and `maxBytes`.
uint32_t countLinesWithin(const protocol::TextDocument &log, uint32_t start, int direction,
                          size_t maxLines, size_t maxBytes) {
  uint32_t count = 0;
  for (size_t byteCount = 0;
       count < maxLines && (byteCount += log.getLine(start).size()) <= maxBytes; start += direction)
    ++count;
  return count;
}

} // namespace

LogResolver::LogResolver(const WorkspaceSnapshot &workspace, ResolveOptions options,
                         const std::atomic<bool> *isCancelled)
    : isCancelled_(isCancelled), rootResolver_(workspace.getRootFiles(), options) {
  if (const Snapshot *externalFiles = workspace.getExternalFiles())
    externalResolver_.emplace(*externalFiles, options);
}

std::vector<ResolvedLine> LogResolver::resolveLines(const protocol::TextDocument &log,
                                                    uint32_t first, uint32_t end) {
  end = std::min(end, log.getLineCount());
  if (first >= end)
    return {};
  const uint32_t beforeCount = countLinesWithin(
      log, first - 1, -1, std::min<size_t>(first, resolveHistory), maxContextBytes);
  const uint32_t afterCount = countLinesWithin(
      log, end, 1, std::min<size_t>(log.getLineCount() - end, resolveContext), maxContextBytes);
  std::vector<std::string_view> lines;
  for (uint32_t index = first - beforeCount; index < end + afterCount; ++index)
    lines.push_back(log.getLine(index));

  std::vector<ResolvedLine> results(end - first);
  rootResolver_.resolve(
      lines, beforeCount, results.size(),
      [&](size_t index, const ResolvedLine &line) { results[index - beforeCount] = line; });
  if (externalResolver_)
    externalResolver_->resolve(
        lines, beforeCount, results.size(), [&](size_t index, const ResolvedLine &line) {
          ResolvedLine &result = results[index - beforeCount];
          if (result.status == Status::None || (!hasFullMatch(result) && hasFullMatch(line)))
            result = line;
        });
  return results;
}

ResolvedLine LogResolver::resolveLine(const protocol::TextDocument &log, uint32_t lineIndex) {
  if (lineIndex >= log.getLineCount())
    return {};
  return std::move(resolveLines(log, lineIndex, lineIndex + 1).front());
}

void LogResolver::forEachLine(const protocol::TextDocument &log, uint32_t first, uint32_t end,
                              LineVisitor visit) {
  end = std::min(end, log.getLineCount());
  for (uint32_t index = first; index < end && !(isCancelled_ && *isCancelled_);)
    for (const ResolvedLine &line :
         resolveLines(log, index, std::min(end, getBatchEnd(log, index))))
      visit(index++, line);
}

uint32_t getBatchEnd(const protocol::TextDocument &log, uint32_t first) {
  constexpr size_t maxBatchLines = 2048;
  return first + std::max(countLinesWithin(log, first, 1, maxBatchLines, 4 * maxContextBytes), 1U);
}

const Match *findMatchAt(const ResolvedLine &line, std::string_view text, uint32_t character) {
  const size_t offset = convertUtf16ToByteOffset(text, character);
  for (const Match &match : line.matches)
    if (match.begin <= offset && offset < match.end)
      return &match;
  return line.matches.empty() ? nullptr : &line.matches.front();
}

} // namespace tracelsp::lsp
