#include "server/lsp/handlers/log_query.h"

#include "index/query/search_terms.h"
#include "protocol/rpc_error.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <format>

namespace tracelsp::lsp {
namespace {

auto makeTermError(std::string_view key, std::string_view value) {
  return protocol::makeRpcError(protocol::RpcErrorCode::InvalidParams,
                                std::format("unknown {} '{}'", key, value));
}

/// Appends the statuses of the comma-separated `names` to `statuses`.
Result<> appendStatuses(llvm::StringRef names, std::vector<Status> &statuses) {
  for (const llvm::StringRef name : llvm::split(names, ',')) {
    const std::optional<Status> status = parseStatus(name);
    if (!status)
      return makeTermError("status", name);
    statuses.push_back(*status);
  }
  return {};
}

} // namespace

bool LogQuery::matchesLine(std::string_view text, Status status) const {
  return !std::ranges::contains(excludedStatuses, status) &&
         std::ranges::all_of(words, [&](const std::string &word) {
           return llvm::StringRef(text).contains_insensitive(word);
         });
}

Result<LogQuery> parseLogQuery(std::string_view text) {
  LogQuery query;
  LogFilter &filter = query.filter;
  const ParsedQuery parsed = parseSearchTerms(text);
  if (!parsed.terms.empty()) {
    Filter &messageFilter = filter.messageFilter.emplace();
    messageFilter.levels.set();
    messageFilter.includesAssertions = true;
    addTerms(parsed.terms, messageFilter);
  }
  for (llvm::StringRef rest = parsed.text; !(rest = rest.ltrim()).empty();) {
    Result<> result;
    if (rest.consume_front("only:"))
      filter.onlyLocations.push_back(parseLocationPattern(consumeTermValue(rest)));
    else if (rest.consume_front("hide:"))
      filter.hiddenLocations.push_back(parseLocationPattern(consumeTermValue(rest)));
    else if (rest.consume_front("status:"))
      result = appendStatuses(consumeTermValue(rest), filter.statuses);
    else if (rest.consume_front("-status:"))
      result = appendStatuses(consumeTermValue(rest), query.excludedStatuses);
    else if (rest.consume_front("level:") || rest.consume_front("-level:"))
      result = makeTermError("level", consumeTermValue(rest));
    else
      query.words.push_back(consumeTermValue(rest).str());
    if (!result)
      return std::unexpected(result.error());
  }
  return query;
}

} // namespace tracelsp::lsp
