#include "index/frontend/c/extract/message_emitter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace tracelsp {

void MessageEmitter::emitMessages(const Statement &statement, std::string_view source,
                                  std::span<const PendingMessage> pending, std::string_view locale,
                                  MessageSink &sink) {
  sorted_.clear();
  for (const PendingMessage &message : pending)
    if (message.span.begin != nullptr && !message.text.pattern.empty())
      sorted_.push_back(&message);
  std::ranges::sort(sorted_, {}, [](const PendingMessage *message) {
    return std::pair(message->span.begin, message);
  });

  requests_.clear();
  messages_.clear();
  for (size_t index = 0; index < sorted_.size(); ++index) {
    const PendingMessage &message = *sorted_[index];
    // A macro that uses an argument twice yields the messages in that argument twice.
    constexpr size_t maxLookBehind = 64;
    const auto isRepeat = [&](const PendingMessage *earlier) {
      return earlier->span.begin == message.span.begin &&
             earlier->text.pattern == message.text.pattern;
    };
    if (llvm::any_of(std::span(sorted_).first(index).last(std::min(index, maxLookBehind)),
                     isRepeat))
      continue;
    requests_.push_back({message.span.begin, messages_.size(), PositionKind::Begin});
    requests_.push_back({message.span.end, messages_.size(), PositionKind::End});
    if (message.guard != nullptr)
      requests_.push_back({message.guard, messages_.size(), PositionKind::Guard});
    messages_.push_back(
        {.function = statement.function,
         .pattern = message.text.pattern,
         .placeholders = message.text.placeholders,
         .style = {message.callee, message.category, message.enable, message.origin,
                   message.level.level, message.flow, message.role, message.textLocation},
         .locale = locale,
         .source = {message.span.begin, std::max(message.span.begin, message.span.end)},
         .argumentCounts = message.text.argumentCounts});
  }
  computePositions(statement, source);
  for (const NewMessage &message : messages_)
    sink.addMessage(message);
}

void MessageEmitter::computePositions(const Statement &statement, std::string_view source) {
  std::ranges::sort(requests_, {}, &PositionRequest::address);
  PositionCursor cursor(source, statement.start, statement.byteColumn);
  for (const PositionRequest &request : requests_) {
    NewMessage &message = messages_[request.messageIndex];
    const Position position = cursor.moveTo(request.address - source.data());
    switch (request.kind) {
    case PositionKind::Begin:
      message.range.start = position;
      message.byteColumn = cursor.getByteColumn();
      break;
    case PositionKind::End:
      message.range.end = position;
      break;
    case PositionKind::Guard:
      message.guardLine = position.line;
      message.style.guard =
          llvm::StringRef(source).substr(request.address - source.data()).take_while([](char byte) {
            return llvm::isAlnum(byte) || byte == '_';
          });
      break;
    }
  }
}

} // namespace tracelsp
