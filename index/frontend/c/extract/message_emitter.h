// Orders the pending messages of a statement, computes their positions and passes them to the sink.
#pragma once

#include "index/frontend/c/extract/pending_messages.h"
#include "index/frontend/c/scan/scanned_code.h"
#include "index/frontend/message_sink.h"

namespace tracelsp {

/// Holds scratch memory; reuse one instance.
class MessageEmitter {
public:
  /// `pending` holds the messages of `statement`, whose text is `source`. See `NewMessage::locale`.
  void emitMessages(const Statement &statement, std::string_view source,
                    std::span<const PendingMessage> pending, std::string_view locale,
                    MessageSink &sink);

private:
  enum class PositionKind : uint8_t { Begin, End, Guard };

  /// A byte of the source whose position belongs in a field of `messages_[messageIndex]`.
  struct PositionRequest {
    const char *address;
    size_t messageIndex;
    PositionKind kind;
  };

  void computePositions(const Statement &statement, std::string_view source);

  std::vector<NewMessage> messages_;
  std::vector<const PendingMessage *> sorted_;
  std::vector<PositionRequest> requests_;
};

} // namespace tracelsp
