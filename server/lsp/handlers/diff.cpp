#include "index/log/divergence.h"
#include "index/log/run_trace.h"
#include "server/lsp/handlers/handlers.h"

#include <optional>

namespace tracelsp::lsp {
namespace {

void addLines(const protocol::TextDocument &log, LogResolver &resolver, RunTrace &trace) {
  StableValueHasher hasher;
  resolver.forEachLine(log, 0, log.getLineCount(),
                       [&](uint32_t lineIndex, const ResolvedLine &line) {
                         trace.addLine(size_t{lineIndex} + 1, log.getLine(lineIndex), line, hasher);
                       });
}

/// Without `hit`, returns the last non-empty line of `log`.
DivergenceSide toDivergenceSide(const WorkspaceSnapshot &workspace,
                                const protocol::TextDocument &log,
                                const std::optional<TraceHit> &hit) {
  if (hit)
    return {static_cast<uint32_t>(hit->lineNumber - 1),
            MessageResponse{&workspace, hit->statement}};
  uint32_t lineIndex = log.getLineCount() - 1;
  while (lineIndex > 0 && log.getLine(lineIndex).empty())
    --lineIndex;
  return {lineIndex};
}

} // namespace

Result<std::optional<DivergenceResponse>> handleDiff(const RequestContext &context,
                                                     const DiffParams &params) {
  const Result<protocol::TextDocument> first = context.readLog(params);
  if (!first)
    return std::unexpected(first.error());
  const Result<std::string> secondText = readDocument(params.second.uri, DocumentKind::Log);
  if (!secondText)
    return std::unexpected(secondText.error());
  const protocol::TextDocument second(*secondText, context.client.lineEndings);

  LogResolver resolver = context.makeResolver();
  RunTrace firstTrace;
  RunTrace secondTrace;
  addLines(*first, resolver, firstTrace);
  addLines(second, resolver, secondTrace);
  return findDivergence(firstTrace, secondTrace).transform([&](const Divergence &divergence) {
    return DivergenceResponse{toDivergenceSide(context.workspace, *first, divergence.first),
                              toDivergenceSide(context.workspace, second, divergence.second),
                              {&context.workspace, divergence.statement}};
  });
}

} // namespace tracelsp::lsp
