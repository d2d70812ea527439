#include "server/lsp/log_hit_index.h"

#include <algorithm>
#include <ranges>

namespace tracelsp::lsp {

LogHitIndex::LogHitIndex(std::vector<AnalyzedLog> logs) : logs_(std::move(logs)) {
  for (const AnalyzedLog &log : logs_)
    for (const auto &hits : log.blockHits)
      for (const BlockHit &hit : *hits)
        hitCounts_[hit.statementId].add(hit.kind);
}

const std::vector<BlockHit> *LogHitIndex::findBlockHits(const protocol::TextDocument &log,
                                                        size_t block) const {
  for (const auto &[analyzed, blockHits] : logs_)
    if (block < blockHits.size() && analyzed.text.getBlocks()[block] == log.getBlocks()[block])
      return blockHits[block].get();
  return nullptr;
}

std::vector<OpenLogLine> LogHitIndex::getLastHitLines(StatementId statementId, HitKind weakestKind,
                                                      size_t limit) const {
  std::vector<OpenLogLine> lines;
  for (const auto &[log, blockHits] : std::views::reverse(logs_)) {
    for (size_t block = blockHits.size(); block-- > 0 && lines.size() < limit;) {
      const auto hits =
          std::ranges::equal_range(*blockHits[block], statementId, {}, &BlockHit::statementId);
      for (const BlockHit &hit : std::views::reverse(hits)) {
        const OpenLogLine line = {&log, log.text.getFirstLine(block) + hit.lineInBlock};
        if (hit.kind <= weakestKind && lines.size() < limit &&
            (lines.empty() || lines.back() != line))
          lines.push_back(line);
      }
    }
  }
  std::ranges::reverse(lines);
  return lines;
}

} // namespace tracelsp::lsp
