#include "index/workspace/git/ignore_patterns.h"

#include "index/support/utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp {
namespace {

std::string_view trimTrailingSpaces(std::string_view line) {
  size_t end = 0;
  for (size_t offset = 0; offset < line.size(); ++offset) {
    if (line[offset] == ' ')
      continue;
    offset += line[offset] == '\\' ? 1 : 0;
    end = offset + 1;
  }
  return line.substr(0, end);
}

/// Returns the longest literal substring before the first bracket expression or escape.
std::string findLongestLiteral(llvm::StringRef glob) {
  llvm::SmallVector<llvm::StringRef> literals = {""};
  llvm::SplitString(glob.substr(0, glob.find_first_of("[\\")), literals, "*?/");
  return std::ranges::max(literals, {}, &llvm::StringRef::size).str();
}

} // namespace

void IgnorePatterns::addLines(std::string_view text) {
  llvm::StringRef lines = text;
  lines.consume_front(utf8ByteOrderMark);
  for (llvm::StringRef line : llvm::split(lines, '\n')) {
    line.consume_back("\r");
    if (!line.starts_with("#"))
      addPattern(trimTrailingSpaces(line));
  }
}

void IgnorePatterns::addPattern(std::string_view line) {
  llvm::StringRef glob = line;
  IgnorePattern pattern;
  pattern.isNegated = glob.consume_front("!");
  pattern.isDirectoryOnly = glob.consume_back("/");
  const bool isAnchored = glob.contains('/');
  glob.consume_front("/");
  if (glob.empty())
    return;
  if (isAnchored)
    pattern.pathGlob.emplace(glob);
  else
    pattern.nameGlob = glob;
  pattern.requiredLiteral = findLongestLiteral(glob);

  const unsigned char lastByte = glob.back();
  const bool isWildcard = lastByte == '*' || lastByte == '?' || lastByte == ']';
  (isWildcard ? indicesEndingInWildcard_ : indicesByLastByte_[lastByte % indicesByLastByte_.size()])
      .push_back(patterns_.size());
  patterns_.push_back(std::move(pattern));
}

std::optional<bool> IgnorePatterns::matchPath(std::string_view path, bool isDirectory) const {
  if (patterns_.empty() || path.empty())
    return std::nullopt;
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const auto findLastMatch = [&](const std::vector<uint32_t> &indices) -> std::optional<uint32_t> {
    for (const uint32_t index : llvm::reverse(indices)) {
      const IgnorePattern &pattern = patterns_[index];
      if ((isDirectory || !pattern.isDirectoryOnly) &&
          (pattern.pathGlob ? path : name).contains(pattern.requiredLiteral) &&
          (pattern.pathGlob ? pattern.pathGlob->matchesPath(path)
                            : matchesName(pattern.nameGlob, name)))
        return index;
    }
    return std::nullopt;
  };
  const unsigned char lastByte = path.back();
  const std::optional<uint32_t> lastMatch =
      std::max(findLastMatch(indicesByLastByte_[lastByte % indicesByLastByte_.size()]),
               findLastMatch(indicesEndingInWildcard_));
  return lastMatch ? std::optional(!patterns_[*lastMatch].isNegated) : std::nullopt;
}

} // namespace tracelsp
