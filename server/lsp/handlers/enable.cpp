#include "index/query/enable_commands.h"
#include "index/query/position_lookup.h"
#include "server/lsp/handlers/handlers.h"

#include <llvm/ADT/StringExtras.h>

namespace tracelsp::lsp {
namespace {

/// Returns the start of the last statement on the line of `position` that starts before it, or else
/// of the first one after it. Returns `position` if the line has no statement.
Position findStatementOnLine(const IndexedFile &file, Position position) {
  std::optional<Position> start;
  for (size_t index = 0; index < file.getMessages().size(); ++index) {
    const Message message(file, index);
    const Range range = message.getRange();
    const bool isOnLine = range.start.line <= position.line && position.line <= range.end.line;
    if (isOnLine && message.getLevel() != Level::Text && (!start || range.start <= position))
      start = range.start;
  }
  return start.value_or(position);
}

std::vector<Message> findMessagesInScope(const IndexedFile &file, Position position,
                                         EnableScope scope) {
  std::vector<Message> messages;
  if (scope != EnableScope::WholeFunction) {
    messages = findMessagesAt(file, position);
    if (messages.empty())
      messages = findMessagesAt(file, findStatementOnLine(file, position));
  }
  std::erase_if(messages, [](const Message &message) { return !message.isOutputCall(); });
  if (messages.empty() && scope != EnableScope::MessageOnly)
    if (const std::optional<uint32_t> function = findFunctionAt(file, position))
      return getFunctionMessages(file, *function);
  return messages;
}

} // namespace

Result<std::optional<EnableResponse>> handleEnable(const RequestContext &context,
                                                   const EnableParams &params) {
  if (!context.document.file)
    return std::nullopt;
  const Position position = toSourcePosition(context.clampPosition(params.position));
  const EnableCommands commands =
      getEnableCommands(findMessagesInScope(*context.document.file, position, params.scope));
  if (commands.messageCount == 0)
    return std::nullopt;
  return EnableResponse{llvm::join(commands.lines, "\n"), commands.messageCount};
}

} // namespace tracelsp::lsp
