// Records what one run of a program executed, as its log shows it, for comparison with another run.
#pragma once

#include "index/log/hit_counts.h"
#include "index/log/volatile_values.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

struct TraceHit {
  Message statement; ///< Never a translation. For a stack frame, the location that it names.
  size_t lineNumber = 0;
  /// A hash of the values on the first line, without the volatile ones. 0 if there is none.
  uint32_t valueHash = 0;
  uint32_t threadHash = 0; ///< 0 if the log prefix has no process or thread id.
  /// Identifies the `CandidateSet` of an ambiguous hit. 0 for a certain or an approximate one.
  uint32_t candidateHash = 0;
  bool isCertain = true;
};

/// The statements of which exactly one printed each of `hitCount` ambiguous lines.
struct CandidateSet {
  std::vector<Message> statements; ///< The likeliest for the first line comes first.
  size_t hitCount = 0;
  size_t firstLineNumber = 0;
};

/// A certain value of a certain hit, whose expression is not volatile.
struct TraceValue {
  size_t hitIndex = 0;
  std::string_view expression;
  size_t textOffset = 0;
  uint32_t textSize = 0;
  uint32_t hash = 0; ///< Of the text without its volatile tokens.
};

/// Only origins count: a logger that passed a message on is no separate hit. Statements that print
/// no word are left out, because a log need not show their hits.
class RunTrace {
public:
  /// Lines must be added in log order. `text` is the input line, to which `line` refers.
  void addLine(size_t lineNumber, std::string_view text, const ResolvedLine &line,
               StableValueHasher &hasher);
  /// Appends the lines of `later`, which then has none and can be reused.
  void takeLines(RunTrace &later);

  const std::deque<TraceHit> &getHits() const { return hits_; }
  const std::deque<TraceValue> &getValues() const { return values_; }
  std::string_view getText(const TraceValue &value) const {
    return std::string_view(valueTexts_).substr(value.textOffset, value.textSize);
  }
  HitCount getHitCount(const Message &statement) const {
    return hitCounts_.lookup(&statement.getRecord());
  }
  /// Returns the count if `statement` printed every unsure line that it matches.
  size_t getMaxHitCount(const Message &statement) const {
    const HitCount hits = getHitCount(statement);
    return hits.count + hits.alternativeCount;
  }
  /// By `TraceHit::candidateHash`, in log order.
  const llvm::MapVector<uint64_t, CandidateSet> &getCandidateSets() const { return candidateSets_; }
  size_t getAmbiguousHitCount(uint64_t candidateHash) const;
  /// Returns the most hits that `statements` can have together. They are the set `candidateHash`.
  size_t getMaxHitCount(uint64_t candidateHash, const std::vector<Message> &statements) const;
  size_t getLineCount() const { return lineCount_; }
  /// Returns the number of lines that are unresolved or have an approximate hit.
  size_t getUncomparedLineCount() const { return uncomparedLineCount_; }

private:
  void addValues(const Match &match, StableValueHasher &hasher);
  void addCandidates(const Match &match);
  /// Returns an upper bound on the uncompared lines that have all the words of `statement`.
  size_t countUncomparedLines(const Message &statement) const;

  // Unlike a vector, a deque touches each page once as it grows.
  std::deque<TraceHit> hits_;
  std::deque<TraceValue> values_;
  std::string valueTexts_;
  llvm::DenseMap<const MessageRecord *, HitCount> hitCounts_;
  llvm::MapVector<uint64_t, CandidateSet> candidateSets_;
  llvm::DenseMap<uint64_t, size_t> uncomparedWordCounts_; ///< By word hash.
  size_t lineCount_ = 0;
  size_t uncomparedLineCount_ = 0;
};

/// Returns true if `statement` has different hit counts in the two runs, whichever statements
/// printed the unsure lines.
bool hasChangedCount(const Message &statement, const RunTrace &first, const RunTrace &second);

/// Returns true if `own` has more hits of its set `candidateHash` than `other` can have.
bool hasSurplusAmbiguousHits(uint64_t candidateHash, const RunTrace &own, const RunTrace &other);

} // namespace tracelsp
