#include "server/cli/empty_result.h"

#include "index/workspace/skipped_sources.h"
#include "server/cli/output/output.h"
#include "server/render/empty_reasons.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace tracelsp::cli {
namespace {

void warnAboutSkippedSources(const IndexedRoot &root, bool isIndexed, const Filter &filter,
                             uint32_t rootIndex) {
  if (!isIndexed)
    printWarning(formatUnindexedRoot(root.directory.path));
  for (auto &[reason, paths] :
       groupSkippedSources(root.index->snapshot, root.index->omitted,
                           isIndexed ? SkipSelection::Unintended : SkipSelection::All)) {
    // `explainEmptyPaths` reports a skipped path that is itself an operand.
    std::erase_if(paths, [&](std::string_view path) {
      return !filter.acceptsPath(path, rootIndex) ||
             (reason != invalidUtf8Reason &&
              std::ranges::contains(root.directory.selectedPaths,
                                    llvm::StringRef(path).rtrim('/')));
    });
    if (!paths.empty())
      printWarning(
          formatSkippedSources(root.directory.getDisplayPath(paths.front()), paths.size(), reason));
  }
}

} // namespace

void explainEmptyResult(const IndexSet &indexes, const Filter &filter) {
  const Snapshot &snapshot = indexes.getSnapshot();
  const std::vector<std::string> unknownNames = formatUnknownNames(snapshot, filter.terms);
  for (const std::string &reason : unknownNames)
    printWarning(reason);
  for (uint32_t rootIndex = 0; rootIndex < indexes.getRoots().size(); ++rootIndex) {
    const IndexedRoot &root = indexes.getRoots()[rootIndex];
    const bool isIndexed = hasIndexedFile(root.index->snapshot);
    if (!isIndexed || unknownNames.empty() || hasPathTerm(filter.terms))
      warnAboutSkippedSources(root, isIndexed, filter, rootIndex);
  }
}

} // namespace tracelsp::cli
