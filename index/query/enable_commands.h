// Merges the enable conditions of messages into text that is safe to paste.
#pragma once

#include "index/model/message.h"

#include <span>
#include <string>
#include <vector>

namespace tracelsp {

struct EnableCommands {
  /// One line of compiler flags, one line of program flags, then one line for each other setting.
  std::vector<std::string> lines;
  /// The source expressions that must hold too. They cannot be typed anywhere.
  std::vector<std::string> conditions;
  size_t messageCount = 0; ///< The number of messages that `lines` enable.
};

/// Skips a message whose path or category cannot be quoted safely in its enable condition.
EnableCommands getEnableCommands(std::span<const Message> messages);

/// Returns true if a shell or a debugger reads `word` as one literal word.
bool isPlainShellWord(std::string_view word);

} // namespace tracelsp
