// Builds the contents of hovers.
#pragma once

#include "server/lsp/request_context.h"

namespace tracelsp::lsp {

/// Describes `message` for a hover in a source.
void addMessageHover(protocol::MarkupBuilder &out, const RequestContext &context,
                     const Message &message);
/// Describes the statements that print a text which is defined elsewhere. `uses` is not empty.
void addTextUsesHover(protocol::MarkupBuilder &out, const RequestContext &context,
                      std::span<const Message> uses);
/// Describes `match` for a hover in a log.
void addMatchHover(protocol::MarkupBuilder &out, const RequestContext &context,
                   const ResolvedLine &line, const Match &match);

} // namespace tracelsp::lsp
