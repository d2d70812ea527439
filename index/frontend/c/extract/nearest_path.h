// Selects the path that is nearest to a directory.
#pragma once

#include "index/support/string_search.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <utility>

namespace tracelsp {

/// Remembers its results, so that n lookups among n items do not take quadratic time.
class NearestPathFinder {
public:
  /// Returns the first item with the fewest path components below the longest directory prefix that
  /// any item shares with `directory`. `items` is sorted by `getPath` and not empty. A subdirectory
  /// other than `include/` adds `privatePenalty` components. The address of `items` identifies them
  /// and their `privatePenalty` for the lifetime of the finder.
  template <typename Item, typename PathOf>
  const Item &findNearest(std::span<const Item> items, std::string_view directory, PathOf getPath,
                          ptrdiff_t privatePenalty = 0) {
    if (items.size() == 1)
      return items.front();
    const auto getSharedDirectory = [&](auto item) {
      const std::string_view path = std::invoke(getPath, *item);
      return getDirectory(
          directory.substr(0, std::ranges::mismatch(directory, path).in1 - directory.begin()));
    };
    const auto next = std::ranges::lower_bound(items, directory, {}, getPath);
    std::string_view shared = next == items.end() ? "" : getSharedDirectory(next);
    if (next != items.begin())
      shared = std::max(shared, getSharedDirectory(next - 1));

    items = {std::ranges::lower_bound(items, shared, {}, getPath), items.end()};
    const auto [entry, isNew] = nearestIndexes_.try_emplace({items.data(), shared.size()});
    if (isNew)
      entry->second = findShallowestIndex(items, shared, getPath, privatePenalty);
    return items[entry->second];
  }

private:
  /// Considers the leading `items` that are in `directory`.
  template <typename Item, typename PathOf>
  static size_t findShallowestIndex(std::span<const Item> items, std::string_view directory,
                                    PathOf getPath, ptrdiff_t privatePenalty) {
    size_t bestIndex = 0;
    ptrdiff_t minDistance = PTRDIFF_MAX;
    for (size_t index = 0; index < items.size() && minDistance > 0; ++index) {
      const std::string_view path = std::invoke(getPath, items[index]);
      if (!path.starts_with(directory))
        break;
      const std::string_view relativePath = path.substr(directory.size());
      ptrdiff_t distance = std::ranges::count(relativePath, '/');
      if (privatePenalty > 0 && distance > 0 && !relativePath.starts_with("include/"))
        distance += privatePenalty;
      if (distance < minDistance) {
        bestIndex = index;
        minDistance = distance;
      }
    }
    return bestIndex;
  }

  /// By the first item in a shared directory and the size of that directory's path.
  llvm::DenseMap<std::pair<const void *, size_t>, size_t> nearestIndexes_;
};

} // namespace tracelsp
