// Parses the `level:`, `path:`, `category:`, `function:`, `callee:` and `value:` terms of a query.
#pragma once

#include "index/query/filter.h"

#include <optional>

namespace tracelsp {

struct SearchTerm {
  std::string_view key;           ///< With its colon, as in `path:`.
  std::optional<TermField> field; ///< Empty for `level:`.
  std::string value;
  bool isNegated = false;
};

struct ParsedQuery {
  std::string text; ///< The query without its terms and the whitespace that separated them.
  std::vector<SearchTerm> terms;
};

/// A term is a word `KEY:VALUE` or `KEY:"VALUE WITH SPACES"`, negated by a leading `-`. A word with
/// an empty value, or with an invalid level, is text.
ParsedQuery parseSearchTerms(std::string_view query);

/// Removes a word or a quoted string from the start of `text`, and returns it without quotes.
llvm::StringRef consumeTermValue(llvm::StringRef &text);

/// Restricts `filter` to the messages that `terms` select.
void addTerms(std::span<const SearchTerm> terms, Filter &filter);

/// Parses the value of a `level:` term: `all`, or names separated by commas, in any letter case.
/// `warn` is `warning`, and `warning+` includes the more severe log levels.
std::optional<std::bitset<levelCount>> parseLevelTerm(llvm::StringRef value);

} // namespace tracelsp
