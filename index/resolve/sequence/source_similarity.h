// Tells competing statements apart by the words that their code shares with the log: a value
// `store i32` suggests the code that handles a `StoreInst`.
#pragma once

#include "index/frontend/flow/control_flow_reader.h"
#include "index/resolve/rank/repeat_cache.h"
#include "index/resolve/rank/text_analysis.h"

#include <llvm/ADT/ArrayRef.h>

#include <span>
#include <vector>

namespace tracelsp::resolve {

class SourceSimilarity {
public:
  SourceSimilarity(ControlFlowReader &reader, const Weights &weights)
      : reader_(reader), weights_(weights) {}

  /// Adds `SourceWords` for the words of `part`, and `SourceWordsNext` for the other words of
  /// `nextText`. Both are relative to the best value, so they are no evidence against "no
  /// statement".
  void addFeatures(const TextAnalysis &part, std::string_view nextText,
                   std::span<Candidate> candidates);

private:
  /// Returns the sorted word hashes of the statement and of the code before it. Valid until the
  /// next call.
  llvm::ArrayRef<uint32_t> getSourceWords(const Message &message);

  ControlFlowReader &reader_;
  const Weights &weights_;
  RepeatCache<std::vector<uint32_t>> sourceWords_{size_t{16} << 20};
  std::vector<uint32_t> lastSourceWords_;
};

} // namespace tracelsp::resolve
