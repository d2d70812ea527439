// Summarizes resolved logs by statement. Summaries of any partition of the lines merge to the same
// result, so threads can each build one.
#pragma once

#include "index/log/hit_counts.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tracelsp {

struct LogPosition {
  size_t logIndex = 0;
  size_t lineNumber = 0; ///< From 1.

  auto operator<=>(const LogPosition &) const = default;
};

struct TextCount {
  std::string text;
  size_t count = 0;
};

/// Counts texts in bounded memory.
class TextCounter {
public:
  explicit TextCounter(size_t maxDistinctCount) : maxDistinctCount_(maxDistinctCount) {}

  void add(llvm::StringRef text, size_t count = 1);
  void merge(const TextCounter &other);
  /// Returns true if there were more than `maxDistinctCount` texts. All counts are then discarded.
  bool hasOverflowed() const { return hasOverflowed_; }
  size_t getDistinctCount() const { return counts_.size(); }
  /// Ordered by descending count, then by text.
  std::vector<TextCount> getMostCommon(size_t limit) const;

private:
  size_t maxDistinctCount_;
  bool hasOverflowed_ = false;
  llvm::StringMap<size_t> counts_;
};

inline constexpr size_t maxDistinctValues = 1000;

/// The certain values of one expression.
struct ValueSummary {
  TextCounter texts{maxDistinctValues};
  bool isNumeric = true; ///< All the values are decimal numbers, from `min` to `max`.
  double min = std::numeric_limits<double>::max();
  double max = std::numeric_limits<double>::lowest();
};

struct StatementSummary {
  Message statement;
  HitCount hits;
  LogPosition firstHit = {SIZE_MAX, SIZE_MAX};
  LogPosition lastHit;
  std::map<std::string_view, ValueSummary> values; ///< By expression.
};

/// Returns the value of a decimal number such as `-3` or `0.25`, with optional padding.
std::optional<double> parseDecimalNumber(llvm::StringRef text);

/// Returns true if `statement` prints only punctuation, such as `)`.
bool isFragment(const Message &statement);

class LogSummary {
public:
  /// `text` is the line without color codes.
  void addLine(LogPosition position, std::string_view text, const ResolvedLine &line);
  void merge(const LogSummary &other);

  /// Returns the statements that have a hit, by descending count, then in source order. The
  /// pointers are valid until the summary changes.
  std::vector<const StatementSummary *> getStatements() const;
  HitCount getHitCount(const Message &statement) const;
  const std::map<Status, size_t> &getLineCounts() const { return lineCounts_; }
  /// The unresolved lines that contain a word, with `#` for each token that contains a digit.
  const TextCounter &getUnresolvedShapes() const { return unresolvedShapes_; }
  /// Returns true if so many lines match only approximately that the source probably differs.
  bool seemsFromAnotherVersion() const;

private:
  static constexpr size_t maxDistinctShapes = 100'000;

  StatementSummary &getSummary(const Message &statement);

  llvm::DenseMap<const MessageRecord *, StatementSummary> statements_;
  std::map<Status, size_t> lineCounts_;
  TextCounter unresolvedShapes_{maxDistinctShapes};
  std::string shape_; ///< Scratch memory.
};

} // namespace tracelsp
