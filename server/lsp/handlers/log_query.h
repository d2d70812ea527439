// The filter of a log view: search terms, `status:`, `only:` and `hide:` terms, and words.
#pragma once

#include "index/log/log_filter.h"
#include "index/support/error.h"

#include <string>
#include <string_view>
#include <vector>

namespace tracelsp::lsp {

struct LogQuery {
  LogFilter filter;
  std::vector<Status> excludedStatuses;
  std::vector<std::string> words;

  /// Returns true if `status` is not excluded and `text` contains all `words`, ignoring ASCII case.
  bool matchesLine(std::string_view text, Status status) const;
};

/// Fails with `InvalidParams` for an unknown status or level.
Result<LogQuery> parseLogQuery(std::string_view text);

} // namespace tracelsp::lsp
