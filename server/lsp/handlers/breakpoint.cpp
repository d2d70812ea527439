#include "index/frontend/frontend_registry.h"
#include "server/lsp/handlers/handlers.h"
#include "server/lsp/handlers/hit_history.h"

#include <algorithm>

namespace tracelsp::lsp {
namespace {

struct SelectedStatement {
  Message statement;
  size_t matchIndex =
      0; ///< The match that has `statement` as its message, in `via` or as an alternative.
};

Result<SelectedStatement> selectStatement(const WorkspaceSnapshot &workspace,
                                          const BreakpointParams &params,
                                          const ResolvedLine &line) {
  if (!params.statement)
    return SelectedStatement{line.matches.front().message, 0};
  const auto isRequested = [&](const Message &message) {
    return isAtLocation(workspace, message, *params.statement);
  };
  for (size_t index = 0; index < line.matches.size(); ++index) {
    const Match &match = line.matches[index];
    if (isRequested(match.message))
      return SelectedStatement{match.message, index};
    if (const auto relay = std::ranges::find_if(match.via, isRequested); relay != match.via.end())
      return SelectedStatement{*relay, index};
    if (const auto alternative = std::ranges::find_if(match.alternatives, isRequested);
        alternative != match.alternatives.end())
      return SelectedStatement{*alternative, index};
  }
  return protocol::makeRpcError(protocol::RpcErrorCode::InvalidParams,
                                "statement: expected the location of one of the line's matches");
}

} // namespace

Result<std::optional<BreakpointResponse>> handleBreakpoint(const RequestContext &context,
                                                           const BreakpointParams &params) {
  const Result<protocol::TextDocument> log = context.readLog(params);
  if (!log)
    return std::unexpected(log.error());
  const ResolvedLine line = context.makeResolver({.values = false}).resolveLine(*log, params.line);
  if (line.matches.empty())
    return std::nullopt;
  const Result<SelectedStatement> selected = selectStatement(context.workspace, params, line);
  if (!selected)
    return std::unexpected(selected.error());

  const Message statement = selected->statement.getOriginal();
  if (!supportsNativeDebugger(statement.getPath()))
    return makeError("gdb and lldb commands are available only for C, C++ and Rust statements");
  const auto collectHits = [&](const Message &message, const Message &overridden) {
    HitCollector collector = {message, overridden};
    collector.addLinesBefore(context, *log, params.line);
    for (const Match &match : std::span(line.matches).first(selected->matchIndex + 1))
      collector.addMatch(params.line, line, match);
    return collector.history;
  };
  const auto readHistory = [&](const Message &message) { return collectHits(message, message); };
  LogResolver resolver = context.makeResolver();
  const auto readValues = [&](uint32_t lineIndex) {
    const ResolvedLine resolved = resolver.resolveLine(*log, lineIndex);
    const auto match = std::ranges::find(
        resolved.matches, statement, [](const Match &each) { return each.message.getOriginal(); });
    return match != resolved.matches.end() ? match->values : std::vector<Value>();
  };
  BreakpointEvidence evidence = {{}, readHistory, readValues};
  if (line.status != Status::Location)
    evidence.history = collectHits(statement, line.matches[selected->matchIndex].message);
  // The line is a stack frame, or continues a hit whose first line was not resolved.
  if (evidence.history.hits.empty())
    evidence.history.hits = {{params.line, false}};

  const BreakpointPlan plan = planBreakpoint(statement, evidence);
  return formatBreakpointCommand(params.debugger, plan).transform([&](std::string command) {
    return BreakpointResponse{.text = std::move(command),
                              .hitNumber = evidence.history.hits.size(),
                              .isCertain = plan.caveat == BreakpointCaveat::None,
                              .note = getBreakpointNote(plan.caveat),
                              .status = line.status,
                              .message = {&context.workspace, statement}};
  });
}

} // namespace tracelsp::lsp
