#include "server/lsp/handlers/message_groups.h"

namespace tracelsp::lsp {

std::vector<MessageGroup> groupByFunction(const IndexedFile &file) {
  const std::span<const FunctionRecord> functions = file.getFunctions();
  std::vector<MessageGroup> groups;
  std::vector<std::optional<size_t>> groupIndexes(functions.size() + 1);
  for (size_t index = 0; index < file.getMessages().size(); ++index) {
    const Message message(file, index);
    if (!message.isOutputCall())
      continue;
    const size_t function = std::min<size_t>(message.getRecord().function, functions.size());
    std::optional<size_t> &groupIndex = groupIndexes[function];
    if (!groupIndex) {
      groupIndex = groups.size();
      groups.push_back(function < functions.size()
                           ? MessageGroup{&functions[function], functions[function].range}
                           : MessageGroup{nullptr, message.getRange()});
    }
    MessageGroup &group = groups[*groupIndex];
    group.range.end = std::max(group.range.end, message.getRange().end);
    group.messages.push_back(message);
  }
  return groups;
}

} // namespace tracelsp::lsp
