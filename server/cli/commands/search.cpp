// `tracelsp search`: the messages that print a text, best first.
#include "index/query/search.h"
#include "index/query/search_terms.h"
#include "index/support/file.h"
#include "server/cli/empty_result.h"
#include "server/cli/output/print_messages.h"
#include "server/render/empty_reasons.h"
#include "server/render/message_text.h"

#include <format>

namespace tracelsp::cli {
namespace {

constexpr unsigned defaultLimit = 100;

/// grep users often type a regular expression without `--regex`.
void suggestRegex(const Snapshot &snapshot, SearchQuery query) {
  if (query.regex || query.text.find_first_of("*+?|^$[\\") == std::string::npos)
    return;
  query.regex = true;
  if (Result<SearchResult> result = search(snapshot, query); result && result->total != 0)
    printWarning("no message has these words, but --regex finds " +
                 formatCount(result->total, "message"));
}

/// Reports each term of `text` that by itself selects no message, and an invalid `level:` term.
void warnAboutUnknownTerms(const Snapshot &snapshot, std::string_view text) {
  const ParsedQuery parsed = parseSearchTerms(text);
  for (const SearchTerm &term : parsed.terms) {
    SearchQuery termQuery = {.limit = 1};
    addTerms({&term, 1}, termQuery.filter);
    if (term.isNegated || search(snapshot, termQuery).value_or(SearchResult()).total != 0)
      continue;
    const std::vector<std::string> reasons = formatUnknownNames(snapshot, termQuery.filter.terms);
    for (const std::string &reason : reasons)
      printWarning(reason);
    if (reasons.empty())
      printWarning(std::format("no message matches the term {}{}", term.key, term.value));
  }
  if (parsed.text.contains("level:"))
    printWarning("level: was read as text; as a term it takes trace, debug, info, warning, error, "
                 "fatal, print, text or all");
}

Result<ExitStatus> runSearch(const ParsedArguments &arguments, StandardOutput &output) {
  Result<unsigned> limit = arguments.getNumber("--limit", defaultLimit);
  if (!limit)
    return std::unexpected(limit.error());
  if (arguments.operands.size() > 1 && !pathExists(arguments.operands[1]))
    return makeError("there is no path '" + arguments.operands[1] +
                     "'; a query of several words needs quotes");
  Result<MessageQuery> scope =
      readMessageQuery(arguments, std::span(arguments.operands).subspan(1));
  if (!scope)
    return std::unexpected(scope.error());
  if (!arguments.hasOption("--level"))
    scope->filter.levels.set();
  const SearchQuery query = {.text = arguments.operands.front(),
                             .regex = arguments.hasOption("--regex"),
                             .limit = *limit,
                             .filter = scope->filter,
                             .threads = arguments.threadCount};
  // Rejects an invalid regular expression before indexing.
  if (const Result<SearchResult> result = query.regex ? search({}, query) : SearchResult(); !result)
    return std::unexpected(result.error());

  const IndexSet indexes(scope->roots, arguments);
  Result<SearchResult> result = search(indexes.getSnapshot(), query);
  if (!result)
    return std::unexpected(result.error());
  explainEmptyPaths(indexes, result->total != 0);
  if (result->total == 0) {
    explainEmptyResult(indexes, query.filter);
    warnAboutUnknownTerms(indexes.getSnapshot(), query.text);
    suggestRegex(indexes.getSnapshot(), query);
  }
  const ExitStatus status = printMessages(result->messages, indexes, arguments.format, output);
  output.flush();
  if (const size_t omittedCount = result->total - result->messages.size();
      omittedCount != 0 && output.isWritable())
    printWarning(std::format("{} more; --limit 0 shows all {}", omittedCount, result->total));
  return status;
}

} // namespace

Subcommand makeSearchCommand() {
  return {.name = "search",
          .operands = "QUERY [PATH...]",
          .summary = "find messages by words, a regex or a pasted log line",
          .syntax =
              makeMessageSyntax({{"--regex", "", "QUERY is a regular expression in RE2's syntax"},
                                 {"--limit", "N", "show the best N (default: 100; 0 is no limit)"}},
                                1),
          .examples = "  tracelsp search 'used outside of block'\n"
                      "  tracelsp search timeout --level error drivers/net\n"
                      "  tracelsp search 'value:authctxt->user -level:debug'\n"
                      "  tracelsp search --regex 'could not (open|read)'\n"
                      "  tracelsp search '[   12.51] usb 1-1: device not accepting address 4, "
                      "error -71'\n",
          .run = runSearch};
}

} // namespace tracelsp::cli
