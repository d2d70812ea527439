// Matches and scores one decoded text, once for each distinct text that remains when its numbers
// are masked.
#pragma once

#include "index/resolve/match/numbered_lines.h"
#include "index/resolve/rank/line_analysis.h"
#include "index/resolve/rank/match_finder.h"
#include "index/resolve/rank/repeat_cache.h"

#include <memory>
#include <string>

namespace tracelsp::resolve {

class TextAnalyzer {
public:
  TextAnalyzer(const Snapshot &snapshot, const Weights &weights, bool explain);

  /// Sets the log line of the parts that are analyzed next.
  void setLine(std::string_view line);
  /// Sets `part.analysis` and `part.numbers` from `part.decoded`.
  void analyzePart(LinePart &part);

  TermStatistics &getStatistics() { return statistics_; }
  /// Invalidates all earlier analyses.
  void trimCaches();

private:
  uint64_t maskText(LinePart &part);
  uint64_t maskLine();
  void storeMaskedText(const LinePart &part, bool isWholeLine, TextAnalysis &analysis) const;
  void analyzeText(TextAnalysis &analysis);
  void addCandidates(TextAnalysis &analysis);

  const Weights &weights_;
  TermStatistics statistics_;
  MatchFinder finder_;
  NumberedLineFinder numberFinder_;
  RepeatCache<NumberedLines> numberedLines_;
  RepeatCache<std::shared_ptr<TextAnalysis>> analyses_;
  uint64_t keySeed_ = 0; ///< Changes when earlier analyses become invalid.
  uint64_t longTextCount_ = 0;

  std::string maskedText_;
  std::string_view line_;
  // Computed for a part that is not the whole line.
  std::string maskedLine_;
  NumberMap lineNumbers_;
  uint64_t maskedLineHash_ = 0; ///< 0 until then.
};

} // namespace tracelsp::resolve
