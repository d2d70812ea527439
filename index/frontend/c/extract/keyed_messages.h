// Creates the messages of a statement that names its text by a key: `Diag(location, diag::err_x)`,
// `raise_error(BAD_SIZE)`, `log_info(formats[index], name)`.
#pragma once

#include "index/frontend/c/extract/extraction_state.h"

namespace tracelsp {

/// Adds a message for each catalog entry that `tokens` select. Call it after the statement's other
/// messages were added: a call with a text of its own uses table keys only as values.
void addKeyedMessages(ExtractionState &state, Tokens tokens, const ExtractionContext &context);

} // namespace tracelsp
