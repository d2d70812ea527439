#include "server/lsp/handlers/handlers.h"

namespace tracelsp::lsp {

Result<std::optional<std::vector<protocol::DocumentLocation>>>
handleDefinition(const RequestContext &context,
                 const protocol::TextDocumentPositionParams &params) {
  const std::optional<LogMatch> found = context.findLogMatch(params.position);
  if (!found)
    return std::nullopt;
  const Match &match = found->getMatch();
  std::vector locations = {toDocumentLocation(context.workspace, match.message)};
  if (!isCertain(found->line, match))
    for (const Message &alternative : match.alternatives)
      locations.push_back(toDocumentLocation(context.workspace, alternative));
  if (const auto textLocation = toTextLocation(context.workspace, match.message))
    locations.push_back(*textLocation);
  return locations;
}

} // namespace tracelsp::lsp
