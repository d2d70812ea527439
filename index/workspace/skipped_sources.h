// The source files that are missing from an index, or incomplete in it, grouped by cause.
#pragma once

#include "index/store/snapshot.h"
#include "index/workspace/listing.h"

#include <map>

namespace tracelsp {

/// Paths by the reason shown to users. The views point into the arguments that produced them.
using PathsByReason = std::map<std::string_view, std::vector<std::string_view>>;

/// The reason for a file that is indexed, but whose messages may be missing or garbled.
inline constexpr std::string_view invalidUtf8Reason = "not valid UTF-8, so messages may be missing";

enum class SkipSelection : uint8_t {
  All,
  Unintended, ///< Without the paths that git or `.tracelsp.json` excludes.
};

PathsByReason groupSkippedSources(const Snapshot &snapshot,
                                  std::span<const OmittedPath> omittedPaths,
                                  SkipSelection selection);

} // namespace tracelsp
