// The immutable state that a request handler may read, captured when the request starts.
#pragma once

#include "protocol/client_capabilities.h"
#include "server/lsp/from_protocol.h"
#include "server/lsp/log_hit_index.h"
#include "server/lsp/log_resolver.h"
#include "server/lsp/requested_document.h"

namespace tracelsp::lsp {

/// The match under the cursor in a log.
struct LogMatch {
  protocol::TextDocument log;
  ResolvedLine line;
  size_t matchIndex = 0;

  const Match &getMatch() const { return line.matches[matchIndex]; }
};

struct RequestContext {
  protocol::ClientCapabilities client;
  /// Once true, a handler may stop and return anything: its result is discarded.
  const std::atomic<bool> *isCancelled = nullptr;
  WorkspaceSnapshot workspace;
  std::shared_ptr<const LogHitIndex> logHits;
  RequestedDocument document; ///< The document that `params.textDocument` names, if any.

  /// Limits `position` to the end of its line, if the document is open and has that line.
  protocol::DocumentPosition clampPosition(protocol::DocumentPosition position) const;
  /// Returns the document's text if it is a readable log, or is open and not a source.
  std::optional<protocol::TextDocument> findLog() const;
  /// Returns `nullopt` unless `findLog` succeeds and the line at `position` has a match.
  std::optional<LogMatch> findLogMatch(protocol::DocumentPosition position) const;
  /// Returns the `lines` of `reference`, or else the text of the document.
  Result<protocol::TextDocument> readLog(const LogReference &reference) const;
  /// Returns the statements that print the text at `position` in the source: a catalog entry, a
  /// table row or the literal of a macro.
  std::vector<Message> findTextUsesAt(protocol::DocumentPosition position) const;
  LogResolver makeResolver(ResolveOptions options = {}) const;
  /// Returns one count for each of `file.getMessages()`, or none if no log is open.
  std::vector<HitCount> getHitCounts(const IndexedFile &file) const;
};

} // namespace tracelsp::lsp
