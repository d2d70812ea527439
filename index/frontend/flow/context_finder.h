// Collects the conditions that enclose one message in a function's statement tree.
#pragma once

#include "index/frontend/statement_tree.h"

namespace tracelsp {

/// `messageIndex` is an index in the file's messages. Returns nothing if it is not in `body`.
std::optional<MessageContext> findMessageContext(const FlowStatement &body, uint32_t messageIndex);

} // namespace tracelsp
