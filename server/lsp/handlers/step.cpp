#include "server/lsp/handlers/handlers.h"

#include <algorithm>

namespace tracelsp::lsp {
namespace {

/// The adjacent line is the most likely target, so the batch size starts small and doubles.
constexpr int64_t minStepBatchLines = 8;
constexpr int64_t maxStepBatchLines = 2048;

bool isStepTarget(const WorkspaceSnapshot &workspace, const StepParams &params,
                  const ResolvedLine &line) {
  if (!params.statement)
    return !line.matches.empty() && line.status != Status::Continuation;
  for (const Match &match : line.matches)
    for (const auto &[statement, kind] : getHits(line, match))
      if (kind != HitKind::Alternative && isAtLocation(workspace, statement, *params.statement))
        return true;
  return false;
}

std::optional<LineResponse> findStepTarget(const RequestContext &context,
                                           const protocol::TextDocument &log,
                                           const StepParams &params) {
  const int64_t direction = params.direction.value;
  LogResolver resolver = context.makeResolver();
  const int64_t lineCount = log.getLineCount();
  int64_t index = std::min<int64_t>(params.line.value, lineCount) + direction;
  for (int64_t batchLines = minStepBatchLines;
       0 <= index && index < lineCount && !*context.isCancelled;
       batchLines = std::min(2 * batchLines, maxStepBatchLines)) {
    const int64_t first = direction < 0 ? std::max<int64_t>(index + 1 - batchLines, 0) : index;
    const int64_t end = direction < 0 ? index + 1 : std::min(index + batchLines, lineCount);
    std::vector<ResolvedLine> lines = resolver.resolveLines(log, first, end);
    for (; first <= index && index < end; index += direction) {
      ResolvedLine &line = lines[index - first];
      if (direction == 0 || isStepTarget(context.workspace, params, line))
        return LineResponse{&context.workspace, static_cast<uint32_t>(index),
                            std::string(log.getLine(index)), std::move(line)};
    }
  }
  return std::nullopt;
}

} // namespace

Result<std::optional<LineResponse>> handleStep(const RequestContext &context,
                                               const StepParams &params) {
  return context.readLog(params).transform(
      [&](const protocol::TextDocument &log) { return findStepTarget(context, log, params); });
}

} // namespace tracelsp::lsp
