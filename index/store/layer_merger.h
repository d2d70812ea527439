// Merges per-layer results into one sequence that is sorted by root index, then by path.
#pragma once

#include "index/store/snapshot.h"

#include <algorithm>

namespace tracelsp {

/// For each layer of a snapshot in order: call `beginLayer`, append the layer's items sorted by
/// path, and call `endLayer`. Items with the same path keep their order.
class LayerMerger {
public:
  template <typename Item>
  void beginLayer(const Layer &layer, const std::vector<Item> &items) {
    layerStart_ = std::ssize(items);
    if (layer.rootIndex != rootIndex_)
      rootStart_ = layerStart_;
    rootIndex_ = layer.rootIndex;
  }

  template <typename Item, typename PathProjection>
  void endLayer(std::vector<Item> &items, PathProjection getPath) const {
    std::ranges::inplace_merge(items.begin() + rootStart_, items.begin() + layerStart_, items.end(),
                               {}, getPath);
  }

private:
  uint32_t rootIndex_ = 0;
  ptrdiff_t rootStart_ = 0;
  ptrdiff_t layerStart_ = 0;
};

} // namespace tracelsp
