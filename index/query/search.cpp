#include "index/query/search.h"

#include "index/query/ranking.h"
#include "index/query/search_terms.h"
#include "index/resolve/resolver.h"
#include "index/store/search_table.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>

#include <re2/re2.h>

#include <algorithm>

namespace tracelsp {
namespace {

/// A query with fewer words and no digit is more likely a typed phrase than a pasted log line.
constexpr size_t minLogLineWordCount = 5;

std::vector<std::string_view> splitWords(std::string_view text) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  return {words.begin(), words.end()};
}

bool resemblesLogLine(std::string_view text) {
  return splitWords(text).size() >= minLogLineWordCount || std::ranges::any_of(text, llvm::isDigit);
}

/// Removes the placeholders, escapes and quotes of text copied from a source file or from our
/// output.
std::string removeFormatSyntax(std::string text) {
  static const RE2 placeholder(
      R"(%[-+#0-9.*$hlLjzt]*(p[[:alnum:]]*|[a-zA-Z])|\{[^{}]*\}|\\[nrt]|^"|"$)");
  RE2::GlobalReplace(&text, placeholder, " ");
  return text;
}

/// A statement that may have printed the query.
struct ResolvedStatement {
  Message message;
  std::string_view printedText; ///< The part of the query that it printed.
};

/// Returns the statements that may have printed `text`, best first.
std::vector<ResolvedStatement> resolveQuery(const Snapshot &snapshot, std::string_view text,
                                            const Filter &filter, bool allowApproximate) {
  std::vector<std::string_view> lines;
  for (const llvm::StringRef part : llvm::split(text, '\n'))
    lines.push_back(part);
  // A pasted assertion failure finds its assertion without the option.
  Filter lineFilter = filter;
  lineFilter.includesAssertions |= llvm::StringRef(text).contains_insensitive("failed");
  std::vector<ResolvedStatement> statements;
  const auto addStatement = [&](const Message &message, std::string_view printedText) {
    if (lineFilter.acceptsMessage(message) &&
        filter.acceptsPath(message.getPath(), snapshot.getRootIndex(message.getFile())) &&
        !std::ranges::contains(statements, message, &ResolvedStatement::message))
      statements.push_back({message, printedText});
  };
  const auto addLine = [&](size_t index, const ResolvedLine &resolved) {
    if (resolved.status == Status::Approximate && !allowApproximate)
      return;
    const llvm::StringRef line = lines[index];
    for (const Match &match : resolved.matches)
      addStatement(match.message, line.slice(match.begin, match.end));
    for (const Match &match : resolved.matches)
      for (const Message &alternative : match.alternatives)
        addStatement(alternative, line.slice(match.begin, match.end));
  };
  Resolver(snapshot, {.values = false}).resolve(lines, 0, lines.size(), addLine);
  return statements;
}

/// Appends the messages of `later` that `result` lacks. `commonCount` is the number of messages
/// that both have before their limits.
void appendResult(SearchResult &result, const SearchResult &later, size_t commonCount,
                  size_t limit) {
  llvm::DenseSet<const MessageRecord *> present;
  for (const Message &message : result.messages)
    present.insert(&message.getRecord());
  for (const Message &message : later.messages)
    if (!present.contains(&message.getRecord()))
      result.messages.push_back(message);
  result.total += later.total - commonCount;
  if (limit != 0 && result.messages.size() > limit)
    result.messages.resize(limit);
}

/// Returns `statements`, followed by the other messages in `later`. `isInLater` tells whether
/// `later` had a message before its limit.
SearchResult prependStatements(std::span<const ResolvedStatement> statements,
                               const SearchResult &later, size_t limit,
                               llvm::function_ref<bool(const Message &)> isInLater) {
  SearchResult result = {.total = statements.size()};
  for (const ResolvedStatement &statement : statements)
    result.messages.push_back(statement.message);
  appendResult(result, later, std::ranges::count_if(result.messages, isInLater), limit);
  return result;
}

/// Returns the calls of the callee that `query` names, and `textMatches`, the result of `matcher`.
/// Returns nothing if the query is more likely a word: the name of a level, as `error` is, or more
/// frequent in messages than as a callee.
std::optional<SearchResult> listCalls(const Snapshot &snapshot, const SearchQuery &query,
                                      const QueryMatcher &matcher,
                                      const SearchResult &textMatches) {
  llvm::StringRef callee = llvm::StringRef(query.text).trim();
  callee.consume_back("()");
  size_t maxCallCount = 0;
  for (const Layer &layer : snapshot.getLayers())
    maxCallCount += SearchTable(layer.segment->getTables().search).getMaxCallCount(callee);
  const size_t minCallCount = std::max<size_t>(textMatches.total, 1);
  if (maxCallCount < minCallCount || (textMatches.total != 0 && parseLevelTerm(callee)))
    return std::nullopt;

  SearchQuery callQuery = query;
  callQuery.filter.levels.reset(static_cast<size_t>(Level::Text));
  callQuery.filter.terms.push_back({TermField::ExactCallee, callee.str()});
  const SearchResult calls = rankMessages(snapshot, *makeWordMatcher({}), callQuery).result;
  if (calls.total < minCallCount)
    return std::nullopt;

  SearchResult result;
  for (const Message &message : textMatches.messages)
    if (matcher.matchPattern(message.getPattern()) == MatchQuality::WholeMessage)
      result.messages.push_back(message);
  appendResult(result, calls, 0, query.limit);
  appendResult(result, textMatches, rankMessages(snapshot, matcher, callQuery).result.total,
               query.limit);
  return result;
}

/// Searches for `query.text` as it is, without looking for terms in it.
Result<SearchResult> searchText(const Snapshot &snapshot, const SearchQuery &query) {
  if (query.regex)
    return makeRegexMatcher(query.text)
        .transform([&](const std::unique_ptr<QueryMatcher> &matcher) {
          return rankMessages(snapshot, *matcher, query).result;
        });

  const std::vector<std::string_view> words = splitWords(query.text);
  const std::unique_ptr<QueryMatcher> matcher = makeWordMatcher(words);
  RankedSearchResult ranking = rankMessages(snapshot, *matcher, query);
  if (words.size() == 1)
    if (std::optional<SearchResult> calls = listCalls(snapshot, query, *matcher, ranking.result))
      return std::move(*calls);
  // A bare literal may be a copy of a log line, such as a test's expected output.
  if (ranking.bestQuality && *ranking.bestQuality <= MatchQuality::Phrase &&
      ranking.result.messages.front().getLevel() != Level::Text)
    return std::move(ranking.result);

  if (const std::string literalText =
          ranking.bestQuality ? query.text : removeFormatSyntax(query.text);
      literalText != query.text && std::ranges::any_of(literalText, [](char byte) {
        return isAsciiLetter(byte) || !isAscii(byte);
      }))
    if (RankedSearchResult literalRanking =
            rankMessages(snapshot, *makeWordMatcher(splitWords(literalText)), query);
        literalRanking.bestQuality)
      return std::move(literalRanking.result);

  const bool isLong = words.size() >= minLogLineWordCount;
  if (ranking.bestQuality && !resemblesLogLine(query.text))
    return std::move(ranking.result);
  return prependStatements(
      resolveQuery(snapshot, query.text, query.filter, isLong && !ranking.bestQuality),
      ranking.result, query.limit, [&](const Message &message) {
        return matcher->matchPattern(message.getPattern()).has_value();
      });
}

/// Returns true if a term of `parsed` by itself selects no message.
bool hasUnknownTerm(const Snapshot &snapshot, const SearchQuery &query, const ParsedQuery &parsed) {
  return std::ranges::any_of(parsed.terms, [&](const SearchTerm &term) {
    SearchQuery termQuery = {.limit = 1, .cancelled = query.cancelled, .threads = query.threads};
    addTerms({&term, 1}, termQuery.filter);
    return !rankMessages(snapshot, *makeWordMatcher({}), termQuery).bestQuality;
  });
}

/// Returns the statements that printed `query.text`, if that is a log line which only happens to
/// contain the terms of `parsed`. `hasResult` is true if they select something as terms.
std::vector<ResolvedStatement> resolveLineWithTerms(const Snapshot &snapshot,
                                                    const SearchQuery &query,
                                                    const ParsedQuery &parsed, bool hasResult) {
  std::vector<ResolvedStatement> statements =
      resolveQuery(snapshot, query.text, query.filter,
                   !hasResult && splitWords(query.text).size() >= minLogLineWordCount);
  if (statements.empty())
    return statements;
  const ResolvedStatement &best = statements.front();
  if (std::ranges::any_of(parsed.terms, [&](const SearchTerm &term) {
        return best.message.getPattern().contains(term.key);
      }))
    return statements;
  if (hasResult || !resemblesLogLine(query.text))
    return {};

  // Each sign also occurs in typed queries, but two of them seldom do.
  const bool isTermPrinted = std::ranges::any_of(
      parsed.terms, [&](const SearchTerm &term) { return best.printedText.contains(term.key); });
  const bool hasUnknownWord =
      !rankMessages(snapshot, *makeWordMatcher(splitWords(parsed.text)), query).bestQuality;
  if (isTermPrinted == hasUnknownWord ? !isTermPrinted : !hasUnknownTerm(snapshot, query, parsed))
    return {};
  return statements;
}

} // namespace

Result<SearchResult> search(const Snapshot &snapshot, const SearchQuery &query) {
  const ParsedQuery parsed = parseSearchTerms(query.text);
  if (parsed.terms.empty())
    return searchText(snapshot, query);

  SearchQuery termQuery = query;
  termQuery.text = parsed.text;
  addTerms(parsed.terms, termQuery.filter);
  Result<SearchResult> result = searchText(snapshot, termQuery);
  const bool hasResult = result && result->total != 0;
  if (query.regex)
    return hasResult ? result : searchText(snapshot, query);

  if (!hasResult)
    if (RankedSearchResult literal =
            rankMessages(snapshot, *makeWordMatcher(splitWords(query.text)), query);
        literal.bestQuality)
      return std::move(literal.result);
  return prependStatements(
      resolveLineWithTerms(snapshot, query, parsed, hasResult), *result, query.limit,
      [&](const Message &message) { return llvm::is_contained(result->messages, message); });
}

} // namespace tracelsp
