#include "server/render/empty_reasons.h"

#include "index/query/search_terms.h"
#include "index/workspace/skipped_sources.h"
#include "server/lsp/handlers/handlers.h"
#include "server/render/escaping.h"

#include <string>
#include <vector>

namespace tracelsp::lsp {

Result<std::vector<std::string>> handleEmptyReasons(const RequestContext &context,
                                                    const EmptyReasonsParams &params) {
  Filter filter;
  addTerms(parseSearchTerms(params.query.value_or("")).terms, filter);
  std::vector<std::string> reasons =
      formatUnknownNames(context.workspace.getRootFiles(), filter.terms);
  const bool hasUnknownName = !reasons.empty() && !hasPathTerm(filter.terms);
  const std::span<const RootSnapshot> roots = context.workspace.getRoots();
  if (roots.empty() || roots.front().root.empty())
    reasons.emplace_back("no workspace folder is open");
  for (const RootSnapshot &root : roots) {
    const bool isIndexed = hasIndexedFile(*root.snapshot);
    if (root.root.empty() || (isIndexed && hasUnknownName))
      continue;
    if (!isIndexed)
      reasons.push_back(formatUnindexedRoot(root.root));
    for (auto &[reason, paths] :
         groupSkippedSources(*root.snapshot, *root.omittedPaths,
                             isIndexed ? SkipSelection::Unintended : SkipSelection::All)) {
      std::erase_if(paths, [&](std::string_view path) { return !filter.acceptsPath(path); });
      if (!paths.empty())
        reasons.push_back(formatSkippedSources(paths.front(), paths.size(), reason));
    }
  }
  for (std::string &reason : reasons)
    reason = escapeText(reason);
  return reasons;
}

} // namespace tracelsp::lsp
