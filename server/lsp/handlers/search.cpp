#include "server/lsp/handlers/handlers.h"

namespace tracelsp::lsp {

Result<SearchResponse> handleSearch(const RequestContext &context, const SearchParams &params) {
  SearchQuery query = {.text = params.query,
                       .regex = params.regex.value_or(false),
                       .cancelled = context.isCancelled};
  if (params.limit)
    query.limit = *params.limit;
  return context.workspace.searchMessages(query).transform([&](const SearchResult &result) {
    SearchResponse response = {.total = result.total};
    for (const Message &message : result.messages)
      response.messages.push_back({&context.workspace, message});
    return response;
  });
}

} // namespace tracelsp::lsp
