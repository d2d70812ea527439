// The hits in the open logs, indexed by statement.
#pragma once

#include "index/log/hit_counts.h"
#include "index/log/statement_id.h"
#include "protocol/text_document.h"

#include <llvm/ADT/DenseMap.h>

namespace tracelsp::lsp {

struct OpenLog {
  std::string uri;
  protocol::TextDocument text;
};

/// A hit in one block of a log.
struct BlockHit {
  StatementId statementId = 0;
  uint32_t lineInBlock = 0;
  HitKind kind = HitKind::Certain;

  auto operator<=>(const BlockHit &) const = default;
};

struct AnalyzedLog {
  OpenLog log;
  /// The sorted hits of each block of `log.text`.
  std::vector<std::shared_ptr<const std::vector<BlockHit>>> blockHits;
};

struct OpenLogLine {
  const OpenLog *log = nullptr;
  uint32_t line = 0;

  auto operator<=>(const OpenLogLine &) const = default;
};

/// Immutable.
class LogHitIndex {
public:
  explicit LogHitIndex(std::vector<AnalyzedLog> logs = {});

  std::span<const AnalyzedLog> getLogs() const { return logs_; }
  HitCount getHitCount(StatementId statementId) const { return hitCounts_.lookup(statementId); }
  /// Returns null unless the identical `block` of `log` has been analyzed.
  const std::vector<BlockHit> *findBlockHits(const protocol::TextDocument &log, size_t block) const;
  /// Returns the last `limit` lines with a hit at least as certain as `weakestKind`, in log order.
  std::vector<OpenLogLine> getLastHitLines(StatementId statementId, HitKind weakestKind,
                                           size_t limit) const;

private:
  std::vector<AnalyzedLog> logs_;
  llvm::DenseMap<StatementId, HitCount> hitCounts_;
};

} // namespace tracelsp::lsp
