// Finds the hits of whole logs. After an edit to a log or a source, it resolves only the blocks
// that the edit affects, and their neighbors.
#pragma once

#include "server/lsp/log_hit_index.h"
#include "server/lsp/log_resolver.h"

namespace tracelsp::lsp {

class LogAnalyzer {
public:
  explicit LogAnalyzer(WorkspaceSnapshot workspace) : workspace_(std::move(workspace)) {}

  /// Discards the hits that can differ in `workspace`.
  void setWorkspace(WorkspaceSnapshot workspace);

  /// Returns null if `isCancelled` becomes true.
  std::shared_ptr<const LogHitIndex> analyzeLogs(std::vector<OpenLog> logs,
                                                 const std::atomic<bool> &isCancelled);

private:
  /// Analyzes `firstBlock`, and the unanalyzed blocks after it that fit in the same batch.
  void analyzeBlocks(size_t firstBlock, AnalyzedLog &analyzed);
  StatementId getStatementId(const Message &message);

  WorkspaceSnapshot workspace_;
  std::optional<LogResolver> resolver_; ///< Created on first use, for `workspace_`.
  llvm::DenseMap<const IndexedFile *, std::vector<StatementId>> statementIds_;
  std::vector<AnalyzedLog> previousLogs_; ///< The hits of a block are null once discarded.
};

} // namespace tracelsp::lsp
