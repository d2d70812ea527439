// Groups a file's messages by function.
#pragma once

#include "index/model/message.h"

namespace tracelsp::lsp {

struct MessageGroup {
  const FunctionRecord *function = nullptr; ///< Null for the messages outside any function.
  Range range;
  std::vector<Message> messages;
};

/// Returns the non-empty groups, ordered by their first messages. Omits level `Text`.
std::vector<MessageGroup> groupByFunction(const IndexedFile &file);

} // namespace tracelsp::lsp
