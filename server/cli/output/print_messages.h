// Prints a list of messages in each output format.
#pragma once

#include "index/log/log_summary.h"
#include "server/cli/command.h"
#include "server/cli/message_query.h"

namespace tracelsp::cli {

/// With a `summary`, each row has the hits of its message.
ExitStatus printMessages(std::span<const Message> messages, const IndexSet &indexes,
                         std::string_view format, StandardOutput &output,
                         const LogSummary *summary = nullptr);

/// Prints one row for each statement or its guard, in source order: the line number, the source
/// line and the function.
void printAsOpenGrok(std::vector<Message> messages, const IndexSet &indexes,
                     StandardOutput &output);

} // namespace tracelsp::cli
