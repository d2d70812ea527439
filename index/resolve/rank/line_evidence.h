// What a line tells about the lines around it, judged from that line alone.
#pragma once

#include "index/resolve/rank/statement_groups.h"

#include <llvm/ADT/SmallVector.h>

#include <cstdint>

namespace tracelsp::resolve {

struct LineMatch;
struct TextAnalysis;

/// A statement that a line probably came from.
struct Belief {
  const Statement *statement = nullptr;
  const LineMatch *match = nullptr;
  NameHash directory = 0; ///< A copy of the statement's, for scanning.
  float probability = 0;  ///< The sum over a line is at most 1; the rest is "no statement".
};

/// What a line says about the log as a whole.
struct LineSummary {
  uint32_t labelHash = 0; ///< `hashAffix` of the text up to `LineEvidence::labelEnd`, or 0.
  uint32_t frameHash = 0; ///< `hashFrame` of the stack frame that the line is, or 0.
  // The other fields are 0 unless the best match is confident.
  uint32_t patternHash = 0;
  NameHash area = 0;            ///< Only for a log statement.
  NameHash file = 0;            ///< Likewise; see `Statement::getFileHash`.
  uint32_t prefixHash = 0;      ///< `hashAffix` of the text between the headers and the match.
  uint32_t prefixTokenHash = 0; ///< Likewise for the last token of that text.
  uint32_t suffixHash = 0;      ///< Likewise for the text after the match; 0 if there is none.
  bool hasPrefix = false;       ///< A header or other text precedes the match.
  bool isStored = false;
  bool hasUnexplainedWords = false; ///< A sentence runs into the match.
};

struct LineEvidence {
  LineSummary summary;
  uint32_t labelEnd = 0;                ///< See `findLabelEnd`.
  llvm::SmallVector<Belief, 2> beliefs; ///< Empty if there are too many to be evidence.
  uint64_t directoryBits = 0;           ///< A Bloom filter of the beliefs' directories.
  uint64_t hash = 0;                    ///< Equal for lines that are the same evidence.
};

inline uint64_t getDirectoryBit(NameHash directory) {
  return uint64_t{1} << (directory % 64);
}

inline uint32_t hashFrame(NameHash stem, NameHash function) {
  return (stem * 0x9e3779b9U + function) | 1;
}

/// The result refers to `analysis.matches`.
LineEvidence collectEvidence(const TextAnalysis &analysis, const Weights &weights);

} // namespace tracelsp::resolve
