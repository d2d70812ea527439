#include "index/query/position_lookup.h"

#include <algorithm>

namespace tracelsp {
namespace {

/// Returns true if `range` is nested in `other`. Both contain the same position.
bool isInside(Range range, Range other) {
  return range.start > other.start || (range.start == other.start && range.end < other.end);
}

template <typename Predicate>
std::vector<Message> selectMessages(const IndexedFile &file, Predicate predicate) {
  std::vector<Message> messages;
  const std::span<const MessageRecord> records = file.getMessages();
  for (size_t index = 0; index < records.size(); ++index)
    if (predicate(records[index]))
      messages.emplace_back(file, index);
  return messages;
}

template <typename Record>
const Record *findInnermost(std::span<const Record> records, Position position) {
  const Record *innermost = nullptr;
  for (const Record &record : records)
    if (record.range.contains(position) &&
        (innermost == nullptr || isInside(record.range, innermost->range)))
      innermost = &record;
  return innermost;
}

} // namespace

std::vector<Message> findMessagesAt(const IndexedFile &file, Position position) {
  if (const MessageRecord *innermost = findInnermost(file.getMessages(), position))
    return selectMessages(file,
                          [&](const auto &record) { return record.range == innermost->range; });
  std::vector<Message> guardedMessages =
      selectMessages(file, [&](const auto &record) { return record.guardLine == position.line; });
  if (position.line == 0 ||
      (!guardedMessages.empty() && guardedMessages.front().getRange().start < position))
    guardedMessages.clear();
  return guardedMessages;
}

std::optional<uint32_t> findFunctionAt(const IndexedFile &file, Position position) {
  if (const FunctionRecord *innermost = findInnermost(file.getFunctions(), position))
    return innermost - file.getFunctions().data();
  return std::nullopt;
}

std::vector<Message> getFunctionMessages(const IndexedFile &file, uint32_t function) {
  std::vector<Message> messages =
      selectMessages(file, [&](const auto &record) { return record.function == function; });
  std::erase_if(messages, [](const Message &message) { return !message.isOutputCall(); });
  return messages;
}

std::vector<uint32_t> countMessagesPerFunction(const IndexedFile &file) {
  std::vector<uint32_t> counts(file.getFunctions().size());
  for (size_t index = 0; index < file.getMessages().size(); ++index) {
    const Message message(file, index);
    if (message.getRecord().function != noFunction && message.isOutputCall())
      ++counts[message.getRecord().function];
  }
  return counts;
}

} // namespace tracelsp
