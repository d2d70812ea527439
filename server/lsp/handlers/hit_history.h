// Collects the hits of one statement in a prefix of a log.
#pragma once

#include "index/log/breakpoint_plan.h"
#include "server/lsp/request_context.h"

namespace tracelsp::lsp {

/// A line that `statement` or a duplicate may have printed is a hit if its most likely statement is
/// `statement` or `overriddenStatement`.
struct HitCollector {
  Message statement;
  /// The resolver's choice for the line that the user attributes to `statement`.
  Message overriddenStatement;
  HitHistory history;

  void addMatch(uint32_t lineIndex, const ResolvedLine &line, const Match &match);
  void addLinesBefore(const RequestContext &context, const protocol::TextDocument &log,
                      uint32_t endLine);
};

} // namespace tracelsp::lsp
