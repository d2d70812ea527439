// Compares two runs by statement.
#pragma once

#include "index/log/divergence.h"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace tracelsp {

enum class ChangeKind : uint8_t { OnlyInFirst, OnlyInSecond, Count, Values };

struct ValueChange {
  std::string_view expression;
  /// For each run, its first text that the other run has less often.
  std::string_view firstText;
  std::string_view secondText;
};

struct StatementChange {
  ChangeKind kind = ChangeKind::Count;
  Message statement;
  /// The first counted hit in each run; for `Values`, the hit with the first changed value. 0 if
  /// there is none.
  size_t firstLineNumber = 0;
  size_t secondLineNumber = 0;
  std::vector<ValueChange> values;
  std::array<size_t, 2> hitCounts = {}; ///< In each run.
  /// The change is that of ambiguous lines, of whose candidates `statement` is the likeliest.
  bool isAmbiguous = false;
};

struct LogDiff {
  std::optional<Divergence> divergence;
  std::vector<StatementChange> changes; ///< By kind, then in log order.
};

/// Both runs must be resolved against one snapshot. The result refers to their texts.
LogDiff compareRuns(const RunTrace &first, const RunTrace &second);

} // namespace tracelsp
