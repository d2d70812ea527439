#include "index/log/log_diff.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace tracelsp {
namespace {

using RunPair = std::array<const RunTrace *, 2>;

std::array<size_t, 2> getHitCounts(const RunPair &runs, const Message &statement) {
  return {runs[0]->getHitCount(statement).count, runs[1]->getHitCount(statement).count};
}

void addCountChanges(const RunPair &runs, std::vector<StatementChange> &changes) {
  llvm::MapVector<const MessageRecord *, StatementChange> statements;
  for (size_t side = 0; side < runs.size(); ++side) {
    for (const TraceHit &hit : runs[side]->getHits()) {
      StatementChange &change = statements[&hit.statement.getRecord()];
      change.statement = hit.statement;
      size_t &lineNumber = side == 0 ? change.firstLineNumber : change.secondLineNumber;
      if (hit.isCertain && lineNumber == 0)
        lineNumber = hit.lineNumber;
    }
  }
  for (auto &[record, change] : statements) {
    if (!hasChangedCount(change.statement, *runs[0], *runs[1]))
      continue;
    if (runs[1]->getMaxHitCount(change.statement) == 0)
      change.kind = ChangeKind::OnlyInFirst;
    else if (runs[0]->getMaxHitCount(change.statement) == 0)
      change.kind = ChangeKind::OnlyInSecond;
    change.hitCounts = getHitCounts(runs, change.statement);
    changes.push_back(change);
  }
}

void addAmbiguousCountChanges(const RunPair &runs, std::vector<StatementChange> &changes) {
  for (size_t side = 0; side < runs.size(); ++side) {
    const RunTrace &other = *runs[1 - side];
    for (const auto &[hash, set] : runs[side]->getCandidateSets()) {
      if (!hasSurplusAmbiguousHits(hash, *runs[side], other))
        continue;
      StatementChange &change = changes.emplace_back();
      if (other.getMaxHitCount(hash, set.statements) == 0)
        change.kind = side == 0 ? ChangeKind::OnlyInFirst : ChangeKind::OnlyInSecond;
      change.statement = set.statements.front();
      (side == 0 ? change.firstLineNumber : change.secondLineNumber) = set.firstLineNumber;
      change.hitCounts = {runs[0]->getAmbiguousHitCount(hash), runs[1]->getAmbiguousHitCount(hash)};
      change.isAmbiguous = true;
    }
  }
}

/// The values of one expression of one statement, in each run.
using ExpressionValues = std::array<std::vector<const TraceValue *>, 2>;

/// Returns, for each run, its first value that the other run has less often, or null.
std::array<const TraceValue *, 2> findSurplusValues(const ExpressionValues &allValues) {
  // The common prefix has no surplus.
  const auto [firstRest, secondRest] =
      std::ranges::mismatch(allValues[0], allValues[1], {}, &TraceValue::hash, &TraceValue::hash);
  const std::array values = {std::span(firstRest, allValues[0].end()),
                             std::span(secondRest, allValues[1].end())};
  std::array<const TraceValue *, 2> surplus = {};
  llvm::DenseMap<uint64_t, std::array<size_t, 2>> counts;
  for (size_t side = 0; side < values.size(); ++side)
    for (const TraceValue *value : values[side])
      ++counts[value->hash][side];
  for (size_t side = 0; side < values.size(); ++side) {
    const auto entry = std::ranges::find_if(values[side], [&](const TraceValue *value) {
      return counts[value->hash][1 - side]-- == 0;
    });
    surplus[side] = entry != values[side].end() ? *entry : nullptr;
  }
  return surplus;
}

/// Values that only the additional hits of one run have are part of a change of count.
void addValueChanges(const RunPair &runs, std::vector<StatementChange> &changes) {
  llvm::MapVector<std::pair<const MessageRecord *, const char *>, ExpressionValues> expressions;
  for (size_t side = 0; side < runs.size(); ++side)
    for (const TraceValue &value : runs[side]->getValues())
      expressions[{&runs[side]->getHits()[value.hitIndex].statement.getRecord(),
                   value.expression.data()}][side]
          .push_back(&value);

  llvm::DenseMap<const MessageRecord *, size_t> changeIndexes;
  for (const auto &[key, values] : expressions) {
    const auto [first, second] = findSurplusValues(values);
    if (first == nullptr || second == nullptr)
      continue;
    const TraceHit &firstHit = runs[0]->getHits()[first->hitIndex];
    const auto [entry, isNew] = changeIndexes.try_emplace(key.first, changes.size());
    if (isNew)
      changes.push_back({.kind = ChangeKind::Values,
                         .statement = firstHit.statement,
                         .firstLineNumber = firstHit.lineNumber,
                         .secondLineNumber = runs[1]->getHits()[second->hitIndex].lineNumber,
                         .hitCounts = getHitCounts(runs, firstHit.statement)});
    changes[entry->second].values.push_back(
        {first->expression, runs[0]->getText(*first), runs[1]->getText(*second)});
  }
}

} // namespace

LogDiff compareRuns(const RunTrace &first, const RunTrace &second) {
  LogDiff diff = {findDivergence(first, second)};
  addCountChanges({&first, &second}, diff.changes);
  addAmbiguousCountChanges({&first, &second}, diff.changes);
  addValueChanges({&first, &second}, diff.changes);
  std::ranges::stable_sort(diff.changes, {}, [](const StatementChange &change) {
    return std::pair(change.kind, change.firstLineNumber != 0 ? change.firstLineNumber
                                                              : change.secondLineNumber);
  });
  return diff;
}

} // namespace tracelsp
