#include "server/lsp/request_context.h"

#include "index/query/position_lookup.h"
#include "index/query/text_uses.h"

namespace tracelsp::lsp {

protocol::DocumentPosition
RequestContext::clampPosition(protocol::DocumentPosition position) const {
  const bool hasLine = document.text && position.line < document.text->getLineCount();
  return hasLine ? document.text->clamp(position) : position;
}

std::optional<protocol::TextDocument> RequestContext::findLog() const {
  if (document.kind == DocumentKind::Source || document.kind == DocumentKind::Config ||
      (document.kind == DocumentKind::Other && !document.text))
    return std::nullopt;
  Result<protocol::TextDocument> log = readLog({});
  return log ? std::optional(std::move(*log)) : std::nullopt;
}

std::optional<LogMatch> RequestContext::findLogMatch(protocol::DocumentPosition position) const {
  std::optional<protocol::TextDocument> log = findLog();
  if (!log)
    return std::nullopt;
  ResolvedLine line = makeResolver().resolveLine(*log, position.line);
  const Match *match = findMatchAt(line, log->getLine(position.line), position.character);
  if (!match)
    return std::nullopt;
  const size_t matchIndex = match - line.matches.data();
  return LogMatch{std::move(*log), std::move(line), matchIndex};
}

Result<protocol::TextDocument> RequestContext::readLog(const LogReference &reference) const {
  if (reference.lines)
    return toTextDocument(*reference.lines);
  if (document.text)
    return *document.text;
  return readDocument(document.uri, document.kind).transform([&](const std::string &text) {
    return protocol::TextDocument(text, client.lineEndings);
  });
}

std::vector<Message> RequestContext::findTextUsesAt(protocol::DocumentPosition position) const {
  const Position start = toSourcePosition(position);
  const std::vector<Message> literals = findMessagesAt(*document.file, start);
  const bool isOnLiteral =
      literals.empty() ? document.text && document.text->getLine(position.line).contains('"')
                       : literals.front().getLevel() == Level::Text;
  if (!isOnLiteral)
    return {};
  const Range range = literals.empty() ? Range{start, start} : literals.front().getRange();
  return findTextUses(workspace.getSnapshotOf(*document.file), *document.file, range.start.line,
                      range.end.line);
}

LogResolver RequestContext::makeResolver(ResolveOptions options) const {
  return LogResolver(workspace, options, isCancelled);
}

std::vector<HitCount> RequestContext::getHitCounts(const IndexedFile &file) const {
  std::vector<HitCount> counts;
  if (!logHits->getLogs().empty())
    for (const StatementId id : workspace.getStatementIds(file))
      counts.push_back(logHits->getHitCount(id));
  return counts;
}

} // namespace tracelsp::lsp
