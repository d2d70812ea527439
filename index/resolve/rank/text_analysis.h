// Pattern matches and candidate scores for one text, before context scoring.
#pragma once

#include "index/resolve/decode/boundary.h"
#include "index/resolve/decode/decoded_text.h"
#include "index/resolve/decode/source_references.h"
#include "index/resolve/match/pattern_matcher.h"
#include "index/resolve/rank/line_evidence.h"
#include "index/resolve/rank/statement_groups.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tracelsp::resolve {

/// Another match that is part of the same parse of the line as an origin.
struct Attachment {
  enum Role : uint8_t {
    Via,      ///< It holds the origin in a value, or prints the text before it.
    Value,    ///< It lies in a value of the origin.
    NextPiece ///< It follows the origin on the line.
  };

  uint32_t match = 0; ///< An index into `TextAnalysis::matches`.
  Role role = Via;
  Bits score = 0; ///< What it adds to the origin's score.
};

/// One pattern line matched against the text.
struct LineMatch : PatternMatch {
  PatternLine line;
  const StatementGroup *group = nullptr; ///< Not empty.
  uint32_t patternHash = 0;              ///< Equal for equal `line.getText()`.
  Bits information = 0;                  ///< Of its literal text and chosen options.
  uint32_t wordCount = 0;                ///< Likewise.
  Boundary start;
  Boundary end;
  /// The boundary and value costs that are included in `score` and not yet refunded. Positive.
  Bits startCost = 0;
  Bits endCost = 0;
  Bits valueCost = 0;
  uint32_t valueWordPairCount = 0;
  /// `core`, extended over the likely matches that hold it in a value. Names in this span are
  /// printed values, not references to the source.
  TextSpan enclosure;
  /// The index of a match whose first words this one's leading placeholder may have printed.
  /// `score` then includes that match's start cost.
  std::optional<uint32_t> startMatch;
  bool isApproximate = false;
  bool isReferenced = false; ///< The line names the file of one of its statements.
  Score score;               ///< The features that all its statements share.
  llvm::SmallVector<Attachment, 1> attachments;

  const Statement &getBestStatement() const { return group->statements.front(); }
  bool hidesStart() const { return line.startsWithAny() && !isApproximate; }
  /// Returns true if an unexplained sentence runs into the match.
  bool hasUnexplainedStart() const { return start.kind == Boundary::Sentence && startCost > 0; }
  bool hasUnexplainedEnd() const { return end.kind == Boundary::Sentence && endCost > 0; }
  bool holdsInValue(TextSpan span) const {
    return std::ranges::any_of(values, [&](TextSpan value) { return value.contains(span); });
  }
};

/// The hypothesis that `statement` is the origin of the text, through one match.
struct Candidate {
  const Statement *statement = nullptr;
  uint32_t match = 0; ///< An index into `TextAnalysis::matches`.
  Score score;
};

/// Returns the highest total of `candidates`, which is not empty.
inline Bits getBestTotal(std::span<const Candidate> candidates) {
  return std::ranges::max(candidates, {}, [](const Candidate &one) { return one.score.total; })
      .score.total;
}

/// All texts and offsets are those after masking the numbers, so every field is a function of what
/// `key` hashes.
struct TextAnalysis {
  uint64_t key = 0;
  DecodedText decoded; ///< Has no line breaks.
  std::vector<LineMatch> matches;
  std::string_view line;             ///< The log line that `decoded` maps to.
  SourceReferences references;       ///< Of `line`. Empty if there is no match.
  std::vector<Candidate> candidates; ///< The best is first; the others are unordered.
  LineEvidence evidence;

  std::string textStorage;             ///< For `decoded.text` and `line`.
  std::vector<uint32_t> offsetStorage; ///< For `decoded.offsets`.
  llvm::BumpPtrAllocator arena;        ///< For the scores' contributions.

  const LineMatch &getMatch(const Candidate &candidate) const { return matches[candidate.match]; }
};

/// Returns a copy of `score` that has its own contributions, if it records them.
inline Score cloneScore(Score score, llvm::BumpPtrAllocator &arena) {
  if (score.contributions != nullptr)
    score.contributions = new (arena.Allocate<WeightVector>()) WeightVector(*score.contributions);
  return score;
}

} // namespace tracelsp::resolve
