// A source location as a user types it: a directory, a path suffix, or a path suffix and a line.
#pragma once

#include "index/model/message.h"

#include <string>
#include <string_view>

namespace tracelsp {

struct LocationPattern {
  std::string path;
  uint32_t line = 0; ///< 0 means any line.

  /// Returns true if `path` is a run of whole components of the message's path, and the message
  /// covers `line`.
  bool matchesMessage(const Message &message) const;
};

/// Parses `PATH`, `PATH:LINE` or `PATH:LINE:COLUMN`, with an optional final colon. Ignores the
/// column.
LocationPattern parseLocationPattern(std::string_view text);

/// Returns true if `suffix` is the trailing components of `path`.
bool hasPathSuffix(std::string_view path, std::string_view suffix);
/// Returns true if `message` spans `line`, or its guard starts there.
bool coversLine(const Message &message, uint32_t line);

} // namespace tracelsp
