// The analyses of the lines around the one being resolved, computed on demand.
#pragma once

#include "index/resolve/rank/line_analyzer.h"
#include "index/resolve/resolver.h"

namespace tracelsp::resolve {

/// The number of lines on each side that are evidence for a line.
inline constexpr size_t neighbourCount = 32;

inline bool mayBeSameThread(uint32_t leftHash, uint32_t rightHash) {
  return leftHash == rightHash || leftHash == 0 || rightHash == 0;
}

class LogWindow {
public:
  struct Slot {
    size_t line = notFound;
    uint32_t threadHash = 0; ///< 0 if the line shows no thread.
    // Copies from the main part's `LineEvidence`, for scanning.
    uint64_t evidenceHash = 0;
    uint64_t directoryBits = 0;
    llvm::ArrayRef<Belief> beliefs;
    LineAnalysis analysis;
  };

  explicit LogWindow(LineAnalyzer &analyzer) : analyzer_(analyzer), slots_(slotCount) {}

  void reset(std::span<const std::string_view> lines);
  size_t getLineCount() const { return lines_.size(); }
  std::string_view getLine(size_t line) const { return lines_[line]; }

  /// The result stays valid while only lines within `neighbourCount` of one line are requested.
  const Slot &getSlot(size_t line) {
    Slot &slot = slots_[line % slotCount];
    if (slot.line != line)
      fillSlot(line, slot);
    return slot;
  }

  /// Returns the summaries of the lines from `line - before` to `line + neighbourCount`, clipped to
  /// the log, including `line`'s own. Valid until `reset`.
  std::span<const LineSummary> getSummaries(size_t line, size_t before);

  /// Returns a hash of the evidence of `line` and its neighbours, and of which share its thread.
  uint64_t hashNeighbours(size_t line);

private:
  void fillSlot(size_t line, Slot &slot);

  static constexpr size_t slotCount = 4 * neighbourCount;

  LineAnalyzer &analyzer_;

  std::span<const std::string_view> lines_;
  std::vector<Slot> slots_;
  LineAnalysis distantAnalysis_; ///< For a line of which only the summary is needed.
  std::vector<LineSummary> summaries_;
  /// The lines whose entry in `summaries_` is valid.
  size_t summarizedBegin_ = 0;
  size_t summarizedEnd_ = 0;
};

} // namespace tracelsp::resolve
