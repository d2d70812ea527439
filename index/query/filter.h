// Selects messages by level, function, category and path.
#pragma once

#include "index/query/filter_term.h"
#include "index/store/snapshot.h"

#include <bitset>

namespace tracelsp {

struct Filter {
  /// Indexed by `Level`. The default is every level except `Text`.
  std::bitset<levelCount> levels = (1U << static_cast<unsigned>(Level::Text)) - 1;
  std::vector<std::string> paths; ///< Files or directories relative to the root; empty means all.
  bool includesAssertions = false;
  /// If not empty, replaces `paths` with one list for each root. An empty list selects nothing, and
  /// the path "" selects the whole root.
  std::vector<std::vector<std::string>> pathsByRoot;
  /// Conditions on the function, category, callee, values and path; see `satisfiesTerms`.
  std::vector<FilterTerm> terms;

  /// Returns true if `acceptsMessage` tests more than the message's level.
  bool needsMessageFields() const;
  /// Tests every condition except those on the path.
  bool acceptsMessage(const Message &message) const;
  bool acceptsPath(std::string_view path, uint32_t rootIndex = 0) const;
};

/// Returns, for each file index, whether the file is visible in `layer` and `filter` accepts its
/// path.
std::vector<bool> selectFiles(const Layer &layer, const Filter &filter);

/// Returns the messages that `filter` accepts, by root and then in source order.
std::vector<Message> listMessages(const Snapshot &snapshot, const Filter &filter);

} // namespace tracelsp
