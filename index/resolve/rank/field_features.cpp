#include "index/resolve/rank/field_features.h"

#include "index/resolve/decode/escapes.h"
#include "index/resolve/decode/printed_fields.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <ranges>

namespace tracelsp::resolve {
namespace {

PrintedFields findLineFields(TextAnalysis &analysis) {
  return findPrintedFields(removeTerminalCodes({analysis.line}, analysis.arena), analysis.arena);
}

struct KeyCounts {
  int presentCount = 0;
  int missingCount = 0;

  int getBalance() const { return presentCount - missingCount; }
};

KeyCounts countKeys(const Statement &statement, std::span<const PrintedField> printed,
                    TextSpan messageSpan) {
  KeyCounts counts;
  if (statement.hasFields)
    for (const MessageField &field : statement.message.getFields())
      if (!field.key.empty())
        ++(findFieldByKey(printed, field.key, messageSpan) != nullptr ? counts.presentCount
                                                                      : counts.missingCount);
  return counts;
}

} // namespace

void removeMatchesInFields(TextAnalysis &analysis) {
  const auto hasFields = [](const LineMatch &match) { return match.group->hasFields; };
  if (analysis.matches.size() < 2 || llvm::none_of(analysis.matches, hasFields))
    return;
  const PrintedFields printed = findLineFields(analysis);
  llvm::SmallVector<TextSpan> claimedSpans;
  for (const LineMatch &match : llvm::make_filter_range(analysis.matches, hasFields)) {
    if (match.isApproximate || match.hasUnexplainedStart() || match.hasUnexplainedEnd())
      continue;
    const TextSpan messageSpan = analysis.decoded.toLineSpan(match.core);
    for (const Statement &statement :
         match.group->statements | std::views::take(StatementGroup::maxDefaultCount))
      for (const MessageField &field : statement.message.getFields())
        if (const PrintedField *found = findFieldByKey(printed, field.key, messageSpan);
            found != nullptr && found->span.begin >= messageSpan.end &&
            !llvm::is_contained(claimedSpans, found->span))
          claimedSpans.push_back(found->span);
  }
  std::erase_if(analysis.matches, [&](const LineMatch &match) {
    const TextSpan core = analysis.decoded.toLineSpan(match.core);
    return llvm::any_of(claimedSpans, [&](TextSpan span) { return span.contains(core); });
  });
}

void addFieldFeatures(const Weights &weights, TextAnalysis &analysis) {
  constexpr int maxCountedKeys = 3;
  constexpr int maxCountedDifference = 2;
  if (llvm::none_of(analysis.matches,
                    [](const LineMatch &match) { return match.group->hasFields; }))
    return;
  const PrintedFields printed = findLineFields(analysis);
  std::vector<KeyCounts> counts;
  // By match: the counts of the statement whose keys agree best with the line's.
  std::vector<KeyCounts> bestCounts(analysis.matches.size(), {.missingCount = INT16_MAX});
  for (const Candidate &candidate : analysis.candidates) {
    counts.push_back(countKeys(*candidate.statement, printed,
                               analysis.decoded.toLineSpan(analysis.getMatch(candidate).core)));
    bestCounts[candidate.match] =
        std::ranges::max(bestCounts[candidate.match], counts.back(), {}, &KeyCounts::getBalance);
  }
  for (auto [candidate, own] : llvm::zip(analysis.candidates, counts)) {
    const KeyCounts best = bestCounts[candidate.match];
    candidate.score.add(weights, Weight::FieldKey, std::min(own.presentCount, maxCountedKeys));
    // A formatter may omit all fields, as that of Python's `logging` omits `extra`.
    if (best.presentCount == 0)
      candidate.score.add(weights, Weight::MissingFields, own.missingCount > 0);
    else
      candidate.score.add(weights, Weight::FieldMismatch,
                          std::min(best.getBalance() - own.getBalance(), maxCountedDifference));
  }
}

} // namespace tracelsp::resolve
