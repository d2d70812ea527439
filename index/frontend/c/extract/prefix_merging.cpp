#include "index/frontend/c/extract/prefix_merging.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp {
namespace {

constexpr size_t maxPrefixBytes = 256;

/// A word, a placeholder or another byte, with its entries in `PatternText::placeholders`.
struct PrefixToken {
  std::string_view pattern;
  std::string_view placeholder;

  bool operator==(const PrefixToken &) const = default;
};

/// Tokenizes `text` up to `callSiteStart`, and sets `placeholders` to the remaining entries.
std::vector<PrefixToken> splitPrefix(const PatternText &text, std::string_view &placeholders) {
  std::vector<PrefixToken> tokens;
  placeholders = text.placeholders;
  for (llvm::StringRef prefix = llvm::StringRef(text.pattern).take_front(text.callSiteStart);
       !prefix.empty();) {
    const size_t size = prefix[0] == marker::choiceOpen ? prefix.find(marker::choiceClose) + 1
                                                        : prefix.take_while(llvm::isAlpha).size();
    const size_t placeholderSize =
        startsPlaceholder(prefix[0]) ? placeholders.find('\0', placeholders.find('\0') + 1) + 1 : 0;
    tokens.push_back(
        {prefix.take_front(std::max<size_t>(size, 1)), placeholders.substr(0, placeholderSize)});
    prefix = prefix.drop_front(tokens.back().pattern.size());
    placeholders.remove_prefix(placeholderSize);
  }
  return tokens;
}

} // namespace

std::optional<PatternText> mergePrefixes(const PatternText &left, const PatternText &right) {
  if (left.pattern == right.pattern)
    return left;
  if (std::max(left.callSiteStart, right.callSiteStart) > maxPrefixBytes ||
      left.pattern.substr(left.callSiteStart) != right.pattern.substr(right.callSiteStart))
    return std::nullopt;
  std::string_view laterPlaceholders;
  const std::vector<PrefixToken> rightTokens = splitPrefix(right, laterPlaceholders);
  const std::vector<PrefixToken> leftTokens = splitPrefix(left, laterPlaceholders);
  const auto [headEnd, otherHeadEnd] = std::ranges::mismatch(leftTokens, rightTokens);
  auto tail = std::mismatch(leftTokens.rbegin(), std::reverse_iterator(headEnd),
                            rightTokens.rbegin(), std::reverse_iterator(otherHeadEnd))
                  .first.base();

  PatternText text;
  const auto append = [&](std::span<const PrefixToken> tokens) {
    for (const PrefixToken &current : tokens) {
      text.pattern += current.pattern;
      text.placeholders += current.placeholder;
    }
  };
  append({leftTokens.begin(), headEnd});
  // A leading difference needs no placeholder, because a match may start anywhere in a line.
  if (headEnd != leftTokens.begin())
    text.addPlaceholder(marker::any, "...");
  else
    tail = std::find_if(tail, leftTokens.end(), [](const PrefixToken &current) {
      return llvm::StringRef(" :,)]").find(current.pattern[0]) == llvm::StringRef::npos;
    });
  append({tail, leftTokens.end()});
  text.callSiteStart = text.pattern.size();
  text.pattern += left.pattern.substr(left.callSiteStart);
  text.placeholders += laterPlaceholders;
  return text;
}

} // namespace tracelsp
