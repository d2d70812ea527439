#pragma once

#include "index/frontend/generic/extract/file_context.h"
#include "index/frontend/generic/extract/wrapper_cache.h"
#include "index/frontend/message_sink.h"

namespace tracelsp::generic {

/// Passes the functions, messages and dependencies of the file of `context` to `sink`.
void extractFileMessages(FileContext &context, WrapperCache &wrappers, MessageSink &sink);

} // namespace tracelsp::generic
