// The filter options that `list`, `search` and `resolve` share.
#pragma once

#include "index/log/log_filter.h"
#include "index/query/filter.h"
#include "server/cli/index_set.h"

namespace tracelsp::cli {

std::span<const OptionSpec> getFilterOptions();

/// Reads the filter options and `--status`, `--only` and `--hide`.
Result<LogFilter> readLogFilter(const ParsedArguments &arguments,
                                std::span<const RootDirectory> roots);

/// Returns a syntax with `ownOptions`, the filter options and the formats of a message list.
CommandSyntax makeMessageSyntax(std::vector<OptionSpec> ownOptions, size_t minOperands);

struct MessageQuery {
  std::vector<RootDirectory> roots;
  Filter filter;
};

Result<MessageQuery> readMessageQuery(const ParsedArguments &arguments,
                                      std::span<const std::string> paths);

/// Prints a warning for each filter path that has no indexed file. Without filter paths, and if
/// `found` is false, checks the current directory instead.
void explainEmptyPaths(const IndexSet &indexes, bool found);

} // namespace tracelsp::cli
