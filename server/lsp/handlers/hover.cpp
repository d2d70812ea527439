#include "index/query/position_lookup.h"
#include "server/lsp/handlers/handlers.h"
#include "server/lsp/handlers/hover_text.h"

#include <format>
#include <ranges>

namespace tracelsp::lsp {
namespace {

/// A guard's block can contain dozens of messages; the code lens lists them all.
constexpr size_t maxHoverMessages = 4;

std::optional<protocol::Hover> getSourceHover(const RequestContext &context,
                                              const IndexedFile &file,
                                              protocol::DocumentPosition position) {
  protocol::MarkupBuilder contents(context.client.hoverMarkup);
  if (const std::vector<Message> uses = context.findTextUsesAt(position); !uses.empty()) {
    addTextUsesHover(contents, context, uses);
    return protocol::Hover{contents, {position, position}};
  }

  std::vector<Message> messages = findMessagesAt(file, toSourcePosition(position));
  const std::vector<HitCount> counts = context.getHitCounts(file);
  // Any literal with words has level `text`, so it gets a hover only if a log contains it.
  std::erase_if(messages, [&](const Message &message) {
    return message.getLevel() == Level::Text &&
           (counts.empty() || counts[message.getIndex()].getCertainCount() == 0);
  });
  if (messages.empty())
    return std::nullopt;

  for (const Message &message : std::views::take(messages, maxHoverMessages)) {
    if (message != messages.front())
      contents.addSeparator();
    addMessageHover(contents, context, message);
  }
  if (messages.size() > maxHoverMessages)
    contents.addSeparator().addText(std::format("and {} more", messages.size() - maxHoverMessages));
  return protocol::Hover{contents, toDocumentRange({messages.front().getRange().start,
                                                    messages.back().getRange().end})};
}

std::optional<protocol::Hover> getLogHover(const RequestContext &context,
                                           protocol::DocumentPosition position) {
  return context.findLogMatch(position).transform([&](const LogMatch &found) {
    protocol::MarkupBuilder contents(context.client.hoverMarkup);
    addMatchHover(contents, context, found.line, found.getMatch());
    return protocol::Hover{
        contents, toMatchRange(found.getMatch(), position.line, found.log.getLine(position.line))};
  });
}

} // namespace

Result<std::optional<protocol::Hover>>
handleHover(const RequestContext &context, const protocol::TextDocumentPositionParams &params) {
  const protocol::DocumentPosition position = context.clampPosition(params.position);
  std::optional<protocol::Hover> hover =
      context.document.file ? getSourceHover(context, *context.document.file, position)
                            : getLogHover(context, position);
  // VS Code discards a hover whose range does not contain the position.
  if (hover)
    hover->range = {std::min(hover->range.start, position), std::max(hover->range.end, position)};
  return hover;
}

} // namespace tracelsp::lsp
