// Resolves the lines of a log document, supplying the neighboring lines that the resolver reads.
#pragma once

#include "index/resolve/resolver.h"
#include "protocol/text_document.h"
#include "server/lsp/workspace_snapshot.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>

namespace tracelsp::lsp {

using LineVisitor = llvm::function_ref<void(uint32_t lineIndex, const ResolvedLine &)>;

/// For one thread. `workspace` must outlive the resolver and its results.
class LogResolver {
public:
  explicit LogResolver(const WorkspaceSnapshot &workspace, ResolveOptions options = {},
                       const std::atomic<bool> *isCancelled = nullptr);

  /// Returns one result for each line from `first` up to `end` or the end of `log`.
  std::vector<ResolvedLine> resolveLines(const protocol::TextDocument &log, uint32_t first,
                                         uint32_t end);
  /// The status is `None` if `lineIndex` is past the end of `log`.
  ResolvedLine resolveLine(const protocol::TextDocument &log, uint32_t lineIndex);
  /// As `resolveLines`, in bounded memory. Stops between batches if `*isCancelled` is true.
  void forEachLine(const protocol::TextDocument &log, uint32_t first, uint32_t end,
                   LineVisitor visit);

private:
  const std::atomic<bool> *isCancelled_;
  Resolver rootResolver_;
  /// An open source outside every root is often a copy, such as one side of a diff, so it answers
  /// only the lines that the roots do not.
  std::optional<Resolver> externalResolver_;
};

/// Returns the end of the batch that starts at line `first`, possibly past the end of `log`. A
/// batch is much larger than the context that is resolved again for it, but has bounded latency.
uint32_t getBatchEnd(const protocol::TextDocument &log, uint32_t first);

/// Returns the match that covers UTF-16 column `character` of `text`, else the first match, else
/// null.
const Match *findMatchAt(const ResolvedLine &line, std::string_view text, uint32_t character);

} // namespace tracelsp::lsp
