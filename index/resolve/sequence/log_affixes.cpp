#include "index/resolve/sequence/log_affixes.h"

#include "index/resolve/decode/log_prefix.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxComparedBytes = 256;

} // namespace

void LogAffixes::addAffix(uint32_t hash, uint32_t patternHash,
                          llvm::SmallVectorImpl<Affix> &affixes) {
  if (hash == 0)
    return;
  const auto known = std::ranges::find(affixes, hash, &Affix::hash);
  if (known == affixes.end())
    affixes.push_back({hash, patternHash});
  else
    known->isCommon |= known->patternHash != patternHash;
}

void LogAffixes::reset(LogWindow &window, size_t line, const DecodedText &decoded) {
  window_ = &window;
  line_ = line;
  decoded_ = decoded;
  hasPrefixes_ = hasSuffixes_ = false;
}

llvm::ArrayRef<LogAffixes::Affix> LogAffixes::getSuffixes() {
  if (!std::exchange(hasSuffixes_, true)) {
    suffixes_.clear();
    for (const LineSummary &summary : getNeighbours())
      if (summary.suffixHash != 0)
        addAffix(summary.suffixHash, summary.patternHash, suffixes_);
  }
  return suffixes_;
}

llvm::ArrayRef<LogAffixes::Affix> LogAffixes::getPrefixes() {
  if (std::exchange(hasPrefixes_, true))
    return prefixes_;
  const std::span<const LineSummary> neighbours = getNeighbours();
  neighbourPrefixes_.clear();
  prefixes_.clear();
  // The text before stored text may be the statement that printed it, unless most lines have it.
  const auto explainedCount = llvm::count_if(
      neighbours, [](const LineSummary &summary) { return summary.prefixHash != 0; });
  uint32_t countedHash = 0;
  bool isDominant = false;
  for (const LineSummary &summary : neighbours) {
    if (summary.isStored && std::exchange(countedHash, summary.prefixHash) != summary.prefixHash)
      isDominant = 4 * std::ranges::count(neighbours, countedHash, &LineSummary::prefixHash) >=
                   3 * explainedCount;
    if (!summary.isStored || isDominant)
      addAffix(summary.prefixHash, summary.patternHash, neighbourPrefixes_);
  }

  const std::string_view text = decoded_.text.substr(0, decoded_.contentBegin + maxComparedBytes);
  AffixHasher hasher;
  for (size_t offset = decoded_.contentBegin; prefixes_.size() < neighbourPrefixes_.size();) {
    offset = skipWhile(text, offset, isSpace);
    const auto known = std::ranges::find(neighbourPrefixes_, hasher.getHash(), &Affix::hash);
    if (known != neighbourPrefixes_.end())
      prefixes_.emplace_back(*known).offset = offset;
    if (offset == text.size())
      break;
    offset = hasher.addToken(text, offset);
  }
  return prefixes_;
}

/// The line's own best match, and any line that repeats it, says nothing about its other matches.
bool LogAffixes::isOtherMessage(uint32_t patternHash, const LineMatch &match) {
  return patternHash != (match.patternHash | 1) &&
         patternHash != getNeighbours()[std::min(line_, neighbourCount)].patternHash;
}

bool LogAffixes::isPrefixKnown(const LineMatch &match) {
  const size_t begin = skipWhile(decoded_.text, match.core.begin, isSpace);
  return llvm::any_of(getPrefixes(), [&](const Affix &prefix) {
    return prefix.offset == begin && (prefix.isCommon || isOtherMessage(prefix.patternHash, match));
  });
}

bool LogAffixes::isPrefixTokenKnown(const LineMatch &match) {
  const uint32_t hash =
      hashAffix(getTokenBefore(decoded_.text, match.core.begin).substr(0, maxComparedBytes));
  return llvm::any_of(getNeighbours(), [&](const LineSummary &summary) {
    return summary.prefixTokenHash == hash && !summary.isStored &&
           isOtherMessage(summary.patternHash, match);
  });
}

bool LogAffixes::isSuffixKnown(const LineMatch &match) {
  if (getSuffixes().empty() || decoded_.text.size() - match.core.end > maxComparedBytes)
    return false;
  const uint32_t hash = hashAffix(decoded_.text.substr(match.core.end));
  return llvm::any_of(suffixes_, [&](const Affix &suffix) {
    return suffix.hash == hash && (suffix.isCommon || isOtherMessage(suffix.patternHash, match));
  });
}

size_t LogAffixes::getCommonPrefixEnd() {
  for (const Affix &prefix : llvm::reverse(getPrefixes()))
    if (prefix.isCommon)
      return prefix.offset;
  return 0;
}

std::optional<size_t> LogAffixes::findPrefixEnd(size_t limit) {
  for (const Affix &prefix : llvm::reverse(getPrefixes()))
    if (prefix.offset <= limit)
      return prefix.offset;
  return std::nullopt;
}

std::optional<LogAffixes::Suffix> LogAffixes::findSuffix(size_t from) {
  if (getSuffixes().empty())
    return std::nullopt;
  const std::string_view text = decoded_.text;
  for (size_t begin = std::max(from, text.size() - std::min(text.size(), maxComparedBytes));
       begin < text.size(); ++begin) {
    if (isIdentifierByte(text[begin]) || (begin > from && isSpace(text[begin - 1])))
      continue;
    const auto known = std::ranges::find(suffixes_, hashAffix(text.substr(begin)), &Affix::hash);
    if (known != suffixes_.end())
      return Suffix{begin, known->isCommon};
  }
  return std::nullopt;
}

} // namespace tracelsp::resolve
