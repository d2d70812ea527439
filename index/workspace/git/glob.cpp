#include "index/workspace/git/glob.h"

#include <algorithm>
#include <cwctype>

namespace tracelsp {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr std::string_view doubleStar = "**";

/// The result of matching one glob element against one byte.
struct GlobElement {
  size_t end = npos; ///< The offset after the element; `npos` if it is malformed.
  bool isMatch = false;
};

/// `start` is the offset of the `[`.
GlobElement matchBracketExpression(std::string_view glob, size_t start, unsigned char byte) {
  size_t offset = start + 1;
  const bool isNegated = offset < glob.size() && (glob[offset] == '!' || glob[offset] == '^');
  const size_t firstMember = isNegated ? ++offset : offset;
  const auto takeByte = [&] {
    offset += glob[offset] == '\\' && offset + 1 < glob.size() ? 1 : 0;
    return static_cast<unsigned char>(glob[offset++]);
  };
  bool isMember = false;
  while (offset < glob.size()) {
    if (glob[offset] == ']' && offset != firstMember)
      return {offset + 1, isMember != isNegated};
    const size_t closeOffset =
        glob.substr(offset).starts_with("[:") ? glob.find(']', offset) : npos;
    if (closeOffset != npos && closeOffset > offset + 2 && glob[closeOffset - 1] == ':') {
      const auto kind =
          std::wctype(std::string(glob.substr(offset + 2, closeOffset - offset - 3)).c_str());
      if (kind == 0)
        return {};
      isMember = isMember || (byte < 0x80 && std::iswctype(byte, kind) != 0);
      offset = closeOffset + 1;
      continue;
    }
    const unsigned char low = takeByte();
    unsigned char high = low;
    if (offset + 1 < glob.size() && glob[offset] == '-' && glob[offset + 1] != ']') {
      ++offset;
      high = takeByte();
    }
    isMember = isMember || byte == low || (low <= byte && byte <= high);
  }
  return {};
}

GlobElement matchElement(std::string_view glob, size_t offset, char byte) {
  switch (glob[offset]) {
  case '?':
    return {offset + 1, true};
  case '[':
    return matchBracketExpression(glob, offset, byte);
  case '\\':
    return offset + 1 < glob.size() ? GlobElement{offset + 2, glob[offset + 1] == byte}
                                    : GlobElement();
  default:
    return {offset + 1, glob[offset] == byte};
  }
}

} // namespace

// Only the last star backtracks: it can match whatever an earlier star could.
bool matchesName(std::string_view glob, std::string_view name) {
  size_t globOffset = 0;
  size_t afterStar = npos;
  size_t starEnd = 0;
  for (size_t nameOffset = 0; nameOffset < name.size();) {
    if (globOffset < glob.size() && glob[globOffset] == '*') {
      afterStar = ++globOffset;
      starEnd = nameOffset;
    } else if (const GlobElement next = globOffset < glob.size()
                                            ? matchElement(glob, globOffset, name[nameOffset])
                                            : GlobElement();
               next.isMatch) {
      globOffset = next.end;
      ++nameOffset;
    } else if (afterStar != npos) {
      globOffset = afterStar;
      nameOffset = ++starEnd;
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*', globOffset) == npos;
}

PathGlob::PathGlob(std::string_view glob) : components_(1) {
  for (size_t offset = 0; offset < glob.size();) {
    const std::string_view element =
        glob.substr(offset, matchElement(glob, offset, '/').end - offset);
    if (element == "/" || element == "\\/")
      components_.emplace_back();
    else
      components_.back() += element;
    offset += element.size();
  }
  for (std::string &component : components_)
    if (component.size() > 2 && component.find_first_not_of('*') == npos)
      component = doubleStar;
  // `directory/**` matches the directory's contents, but not the directory itself.
  if (components_.back() == doubleStar)
    components_.emplace_back("*");
}

// The algorithm of `matchesName`, applied to components instead of bytes.
bool PathGlob::matchesPath(std::string_view path) const {
  const auto findComponentEnd = [&](size_t start) {
    return std::min(path.find('/', start), path.size());
  };
  size_t componentIndex = 0;
  size_t afterStar = npos;
  size_t starEnd = 0;
  for (size_t offset = 0; offset < path.size();) {
    const size_t end = findComponentEnd(offset);
    const bool hasComponent = componentIndex < components_.size();
    if (hasComponent && components_[componentIndex] == doubleStar) {
      afterStar = ++componentIndex;
      starEnd = offset;
    } else if (hasComponent &&
               matchesName(components_[componentIndex], path.substr(offset, end - offset))) {
      ++componentIndex;
      offset = end + 1;
    } else if (afterStar != npos) {
      componentIndex = afterStar;
      offset = starEnd = findComponentEnd(starEnd) + 1;
    } else {
      return false;
    }
  }
  return componentIndex == components_.size();
}

} // namespace tracelsp
