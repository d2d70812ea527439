#include "index/query/position_lookup.h"
#include "server/lsp/handlers/handlers.h"
#include "server/render/message_text.h"

#include <format>

namespace tracelsp::lsp {
namespace {

/// Returns, for each function, the number of its messages with hits, counting each message under
/// its most certain kind of hit. Empty if no log is open.
std::vector<HitCount> countMessagesWithHits(const RequestContext &context,
                                            const IndexedFile &file) {
  const std::vector<HitCount> messageHits = context.getHitCounts(file);
  std::vector<HitCount> counts(messageHits.empty() ? 0 : file.getFunctions().size());
  for (size_t index = 0; index < messageHits.size(); ++index) {
    const Message message(file, index);
    const HitCount &hits = messageHits[index];
    if (message.getRecord().function != noFunction && message.isOutputCall() &&
        hits.count + hits.alternativeCount > 0)
      counts[message.getRecord().function].add(hits.getStrongestKind());
  }
  return counts;
}

std::string formatLensHits(const HitCount &counts) {
  std::string text = std::format(", {} fired", counts.count);
  if (counts.unsureCount > 0)
    text += std::format(" ({} unsure)", counts.unsureCount);
  if (counts.alternativeCount > 0)
    text += std::format(", perhaps {} more", counts.alternativeCount);
  return text;
}

} // namespace

Result<std::vector<protocol::CodeLens>>
handleCodeLens(const RequestContext &context, const protocol::TextDocumentParams & /*params*/) {
  std::vector<protocol::CodeLens> lenses;
  const IndexedFile *file = context.document.file;
  if (!file)
    return lenses;
  const std::vector<uint32_t> messageCounts = countMessagesPerFunction(*file);
  const std::vector<HitCount> hitCounts = countMessagesWithHits(context, *file);
  for (size_t function = 0; function < messageCounts.size(); ++function) {
    if (messageCounts[function] == 0)
      continue;
    protocol::DocumentRange range = toDocumentRange(file->getFunctions()[function].nameRange);
    if (range.end.line != range.start.line) // LSP requires a lens to span a single line.
      range.end = range.start;
    lenses.push_back({.range = range,
                      .title = formatCount(messageCounts[function], "message") +
                               (hitCounts.empty() ? "" : formatLensHits(hitCounts[function])),
                      .command = "tracelsp.showMessages",
                      .argument = {{context.document.uri}, range.start}});
  }
  return lenses;
}

} // namespace tracelsp::lsp
