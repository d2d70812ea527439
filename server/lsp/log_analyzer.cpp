#include "server/lsp/log_analyzer.h"

#include "server/lsp/workspace_change.h"

#include <algorithm>
#include <tuple>

namespace tracelsp::lsp {
namespace {

/// The addresses of a block and of its two neighbors, which together determine the block's hits.
using BlockCacheKey = std::tuple<const void *, const void *, const void *>;

BlockCacheKey getBlockCacheKey(const protocol::TextDocument &log, size_t block) {
  const auto blocks = log.getBlocks();
  return {block > 0 ? blocks[block - 1].get() : nullptr, blocks[block].get(),
          block + 1 < blocks.size() ? blocks[block + 1].get() : nullptr};
}

} // namespace

void LogAnalyzer::setWorkspace(WorkspaceSnapshot workspace) {
  if (!previousLogs_.empty()) {
    const WorkspaceChange change(workspace_, workspace);
    for (auto &[log, blockHits] : previousLogs_) {
      std::vector<size_t> affectedBlocks;
      for (size_t block = 0; block < blockHits.size(); ++block)
        if (blockHits[block] && change.affectsBlock(log.text, block, *blockHits[block]))
          affectedBlocks.push_back(block);
      for (const size_t affected : affectedBlocks)
        for (size_t block = std::max<size_t>(affected, 1) - 1;
             block < std::min(affected + 2, blockHits.size()); ++block)
          blockHits[block].reset();
    }
  }
  resolver_.reset();
  statementIds_.clear();
  workspace_ = std::move(workspace);
}

std::shared_ptr<const LogHitIndex> LogAnalyzer::analyzeLogs(std::vector<OpenLog> logs,
                                                            const std::atomic<bool> &isCancelled) {
  llvm::DenseMap<BlockCacheKey, std::shared_ptr<const std::vector<BlockHit>>> cachedHits;
  for (const auto &[log, blockHits] : previousLogs_)
    for (size_t block = 0; block < blockHits.size(); ++block)
      cachedHits[getBlockCacheKey(log.text, block)] = blockHits[block];

  std::vector<AnalyzedLog> analyzedLogs;
  for (OpenLog &log : logs) {
    AnalyzedLog &analyzed = analyzedLogs.emplace_back(std::move(log));
    for (size_t block = 0; block < analyzed.log.text.getBlocks().size(); ++block)
      analyzed.blockHits.push_back(cachedHits.lookup(getBlockCacheKey(analyzed.log.text, block)));
    for (size_t block = 0; block < analyzed.blockHits.size(); ++block) {
      if (isCancelled)
        return nullptr;
      if (!analyzed.blockHits[block])
        analyzeBlocks(block, analyzed);
    }
  }
  previousLogs_ = analyzedLogs;
  return std::make_shared<LogHitIndex>(std::move(analyzedLogs));
}

void LogAnalyzer::analyzeBlocks(size_t firstBlock, AnalyzedLog &analyzed) {
  const protocol::TextDocument &log = analyzed.log.text;
  const uint32_t batchEnd = getBatchEnd(log, log.getFirstLine(firstBlock));
  size_t endBlock = firstBlock + 1;
  while (endBlock < analyzed.blockHits.size() && !analyzed.blockHits[endBlock] &&
         log.getFirstLine(endBlock + 1) <= batchEnd)
    ++endBlock;

  size_t block = firstBlock;
  std::vector<BlockHit> hits;
  const auto recordHits = [&](uint32_t lineIndex, const ResolvedLine &line) {
    for (const Match &match : line.matches)
      for (const auto &[statement, kind] : getHits(line, match))
        hits.push_back({getStatementId(statement), lineIndex - log.getFirstLine(block), kind});
    if (lineIndex + 1 < log.getFirstLine(block + 1))
      return;
    std::ranges::sort(hits);
    // Copied, not moved, so that the stored vector has no unused capacity.
    analyzed.blockHits[block++] = std::make_shared<const std::vector<BlockHit>>(hits);
    hits.clear();
  };
  if (!resolver_)
    resolver_.emplace(workspace_, ResolveOptions{.values = false});
  resolver_->forEachLine(log, log.getFirstLine(firstBlock), log.getFirstLine(endBlock), recordHits);
}

StatementId LogAnalyzer::getStatementId(const Message &message) {
  std::vector<StatementId> &ids = statementIds_[&message.getFile()];
  if (ids.empty())
    ids = workspace_.getStatementIds(message.getFile());
  return ids[message.getIndex()];
}

} // namespace tracelsp::lsp
