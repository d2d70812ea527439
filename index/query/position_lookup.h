// Finds messages and functions by their position in a file.
#pragma once

#include "index/model/message.h"

namespace tracelsp {

/// Returns the messages of the innermost statement at `position`, in source order. Several may
/// share a range, as those of an `ereport` do. On the line of a guard such as `LLVM_DEBUG(`, before
/// its first message, returns all messages in the guard.
std::vector<Message> findMessagesAt(const IndexedFile &file, Position position);

/// Returns the index in `file.getFunctions()` of the innermost function that contains `position`.
std::optional<uint32_t> findFunctionAt(const IndexedFile &file, Position position);

/// Returns the function's messages in source order, except those of level `Text`.
std::vector<Message> getFunctionMessages(const IndexedFile &file, uint32_t function);

/// Returns the size of `getFunctionMessages` for each of `file.getFunctions()`.
std::vector<uint32_t> countMessagesPerFunction(const IndexedFile &file);

} // namespace tracelsp
