// The messages of one layer that have the same pattern.
#pragma once

#include "index/store/snapshot.h"

namespace tracelsp::resolve {

struct DuplicateChain {
  const Layer *layer = nullptr;
  uint32_t first = 0; ///< The number of the first message in the layer's segment.

  /// Calls `visit(number)` for each message that the layer does not hide, until it returns false.
  template <typename Visit>
  void forEachVisible(Visit visit) const {
    const Segment &segment = *layer->segment;
    for (uint32_t number = first; number != InvertedIndex::none;
         number = segment.getWords().getNextDuplicate(number))
      if (layer->isVisible(segment.getSummaries()[number].file) && !visit(number))
        return;
  }

  bool hasVisibleMessage() const {
    bool found = layer->hidden.empty();
    if (!found)
      forEachVisible([&](uint32_t) { return !(found = true); });
    return found;
  }
};

} // namespace tracelsp::resolve
