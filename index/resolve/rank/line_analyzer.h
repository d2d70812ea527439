// Analyzes one log line without its context: chooses its decoding, and joins the lines
// that complete it.
#pragma once

#include "index/resolve/rank/text_analyzer.h"

namespace tracelsp::resolve {

class LineAnalyzer {
public:
  LineAnalyzer(const Snapshot &snapshot, const Weights &weights, bool explain)
      : weights_(weights), textAnalyzer_(snapshot, weights, explain) {}

  /// Overwrites `analysis`, reusing its memory, with that of `lines.front()`. The other lines
  /// follow it in the log, and are read only to complete a message that was split or wrapped.
  void analyzeLine(std::span<const std::string_view> lines, LineAnalysis &analysis);

  TermStatistics &getStatistics() { return textAnalyzer_.getStatistics(); }
  /// Invalidates all earlier analyses.
  void trimCaches() { textAnalyzer_.trimCaches(); }

private:
  using Parts = llvm::SmallVector<LinePart, 1>;

  Bits analyzeDecoding(const DecodedText &text, Parts &parts);
  void chooseDecoding(const DecodedText &line, LineAnalysis &analysis);
  void joinWrappedLines(std::span<const std::string_view> following, LineAnalysis &analysis);

  const Weights &weights_;
  TextAnalyzer textAnalyzer_;
  Parts otherParts_;
};

} // namespace tracelsp::resolve
