#include "index/workspace/skipped_sources.h"

#include "index/workspace/source_reader.h"

namespace tracelsp {

PathsByReason groupSkippedSources(const Snapshot &snapshot,
                                  std::span<const OmittedPath> omittedPaths,
                                  SkipSelection selection) {
  PathsByReason groups;
  for (const auto &[path, reason] : omittedPaths) {
    const bool isUnintended =
        reason == OmissionReason::Link || reason == OmissionReason::NotRegular ||
        reason == OmissionReason::Unreadable || reason == OmissionReason::UnsupportedLanguage;
    if (isUnintended || selection == SkipSelection::All)
      groups[toString(reason)].emplace_back(path);
  }
  for (const IndexedFile *file : snapshot.getFiles()) {
    if (file->skip != SkipReason::None)
      groups[toString(file->skip)].emplace_back(file->path);
    else if (file->hasInvalidUtf8)
      groups[invalidUtf8Reason].emplace_back(file->path);
  }
  return groups;
}

} // namespace tracelsp
