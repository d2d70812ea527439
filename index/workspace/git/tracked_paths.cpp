#include "index/workspace/git/tracked_paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>

#include <algorithm>
#include <array>
#include <climits>

namespace tracelsp {
namespace {

using llvm::support::endian::read16be;
using llvm::support::endian::read32be;
using llvm::support::endian::read64be;

constexpr size_t indexHeaderSize = 12;
constexpr size_t entryStatSize = 40;
constexpr unsigned extendedFlag = 0x4000;

/// Removes a variable-length integer from `bytes`. In version 4 it precedes each path, and is the
/// number of bytes to remove from the end of the previous path.
size_t takeVarint(std::string_view &bytes) {
  size_t count = 0;
  while (!bytes.empty()) {
    const unsigned char byte = bytes.front();
    bytes.remove_prefix(1);
    count += byte & 0x7F;
    if (byte < 0x80)
      break;
    count = (count + 1) << 7;
  }
  return count;
}

/// Returns the data of the `link` extension of a split index; empty if there is none.
std::string_view findLinkExtension(std::string_view extensions) {
  while (extensions.size() >= 8) {
    const std::string_view data = extensions.substr(8, read32be(&extensions[4]));
    if (extensions.starts_with("link"))
      return data;
    extensions.remove_prefix(8 + data.size());
  }
  return {};
}

/// Returns the first `bitCount` bits of the EWAH-compressed bitmap at the start of `bytes`.
std::vector<bool> decodeEwahBitmap(std::string_view bytes, size_t bitCount) {
  constexpr size_t wordSize = sizeof(uint64_t);
  std::vector<bool> bits;
  std::string_view words = bytes.size() < 8 ? "" : bytes.substr(8, read32be(&bytes[4]) * wordSize);
  for (uint64_t literalCount = 0; words.size() >= wordSize && bits.size() < bitCount;
       words.remove_prefix(wordSize)) {
    const uint64_t word = read64be(words.data());
    if (literalCount > 0) {
      --literalCount;
      for (unsigned bit = 0; bit < 64; ++bit)
        bits.push_back(((word >> bit) & 1) != 0);
    } else {
      // A marker: 1 bit to repeat, 32 bits of run length in words, 31 bits of literal word count.
      const uint64_t runLength = ((word >> 1) & UINT32_MAX) * 64;
      bits.resize(std::min<uint64_t>(bits.size() + runLength, bitCount), (word & 1) != 0);
      literalCount = word >> 33;
    }
  }
  bits.resize(bitCount);
  return bits;
}

} // namespace

TrackedPaths::TrackedPaths(GitFileReader readGitFile, size_t hashSize) {
  const std::string index = readGitFile("index");
  const std::string_view link = findLinkExtension(parseEntries(index, hashSize));
  if (link.size() < hashSize)
    return;
  // A split index names a shared file with most entries, and has a bitmap of those it deletes.
  const size_t ownCount = paths_.size();
  parseEntries(
      readGitFile("sharedindex." + llvm::toHex(link.substr(0, hashSize), /*LowerCase=*/true)),
      hashSize);
  const std::vector<bool> isDeleted =
      decodeEwahBitmap(link.substr(hashSize), paths_.size() - ownCount);
  for (size_t position = 0; position < isDeleted.size(); ++position)
    if (isDeleted[position])
      paths_[ownCount + position] = {};
  sortPaths();
}

void TrackedPaths::sortPaths() {
  std::ranges::sort(paths_, {}, [&](const Entry &entry) { return getPath(entry); });
}

void TrackedPaths::convertToLowerCase() {
  characters_ = llvm::StringRef(characters_).lower();
  sortPaths();
}

std::string_view TrackedPaths::parseEntries(std::string_view index, size_t hashSize) {
  if (index.size() < indexHeaderSize || !index.starts_with("DIRC"))
    return {};
  const bool isPrefixCompressed = read32be(&index[4]) == 4;
  const size_t flagsOffset = entryStatSize + hashSize;
  characters_.reserve(characters_.size() + index.size());
  std::string_view rest = index.substr(indexHeaderSize);
  std::string path;
  for (uint32_t remainingCount = read32be(&index[8]); remainingCount > 0; --remainingCount) {
    if (rest.size() < flagsOffset + 4)
      return {};
    const size_t fixedSize =
        flagsOffset + ((read16be(&rest[flagsOffset]) & extendedFlag) != 0 ? 4 : 2);
    const uint32_t objectIdPrefix = read32be(&rest[entryStatSize]);
    rest.remove_prefix(fixedSize);
    path.resize(isPrefixCompressed ? path.size() - std::min(takeVarint(rest), path.size()) : 0);
    const size_t size = rest.find('\0');
    if (size == std::string_view::npos || characters_.size() > maxIndexSize)
      return {};
    path += rest.substr(0, size);
    paths_.push_back(
        {append(characters_, std::string_view(path).substr(0, PATH_MAX)), objectIdPrefix});
    const size_t padding = isPrefixCompressed ? 1 : 8 - ((fixedSize + size) % 8);
    rest.remove_prefix(std::min(rest.size(), size + padding));
  }
  return rest;
}

TrackedPaths::Entry TrackedPaths::findLowerBound(std::string_view path) const {
  const auto found = std::ranges::lower_bound(paths_, path, {},
                                              [&](const Entry &entry) { return getPath(entry); });
  return found != paths_.end() ? *found : Entry();
}

bool TrackedPaths::contains(std::string_view path) const {
  const std::string directoryPrefix = std::string(path) + '/';
  return getPath(findLowerBound(path)) == path ||
         getPath(findLowerBound(directoryPrefix)).starts_with(directoryPrefix);
}

TrackedPaths::Overlap
TrackedPaths::measureOverlap(const TrackedPaths &other,
                             llvm::function_ref<bool(std::string_view path)> selectsPath) const {
  // For SHA-1 and for SHA-256.
  constexpr std::array<uint32_t, 2> emptyBlobIdPrefixes = {0xe69de29b, 0x473a0f4c};
  Overlap overlap;
  for (const Entry &entry : paths_) {
    if (!selectsPath(getPath(entry)))
      continue;
    ++overlap.pathCount;
    const Entry otherEntry = other.findLowerBound(getPath(entry));
    if (other.getPath(otherEntry) != getPath(entry))
      continue;
    ++overlap.sharedPathCount;
    overlap.hasIdenticalFile |= entry.objectIdPrefix == otherEntry.objectIdPrefix &&
                                !std::ranges::contains(emptyBlobIdPrefixes, entry.objectIdPrefix);
  }
  return overlap;
}

} // namespace tracelsp
