#include "index/log/log_summary.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace tracelsp {
namespace {

/// A longer value or shape is counted by its beginning.
constexpr size_t maxCountedTextBytes = 160;
/// Another version is assumed from this many approximate lines, if they are this share of the
/// lines with a statement.
constexpr size_t minApproximateLines = 3;
constexpr size_t minApproximatePercent = 5;

/// Replaces `shape` with that of `text`. Returns false if `text` has no word without a digit.
bool computeLineShape(llvm::StringRef text, std::string &shape) {
  const auto isTokenByte = [](char byte) { return llvm::isAlnum(byte) || !llvm::isASCII(byte); };
  shape.clear();
  bool hasWord = false;
  for (text = text.trim(); !text.empty() && shape.size() < maxCountedTextBytes;) {
    const llvm::StringRef token = text.take_while(isTokenByte);
    if (llvm::any_of(token, llvm::isDigit)) {
      shape += '#';
    } else if (!token.empty()) {
      shape += token.take_front(maxCountedTextBytes);
      hasWord = true;
    } else if (text.front() != ' ' || !shape.ends_with(' ')) {
      shape += text.front();
    }
    text = text.drop_front(std::max<size_t>(token.size(), 1));
  }
  return hasWord;
}

/// Zero padding and the letter `e` suggest hexadecimal, and a `double` would round a longer number.
bool isPlainDecimal(llvm::StringRef text) {
  const bool isZeroPadded = text.size() > 1 && text[0] == '0' && text[1] != '.';
  return !isZeroPadded && !text.contains_insensitive('e') &&
         text.size() <= std::numeric_limits<double>::digits10;
}

void addValue(ValueSummary &summary, llvm::StringRef text) {
  summary.texts.add(text.take_front(maxCountedTextBytes));
  const std::optional<double> number =
      summary.isNumeric && isPlainDecimal(text.trim()) ? parseDecimalNumber(text) : std::nullopt;
  summary.isNumeric = number.has_value();
  if (number) {
    summary.min = std::min(summary.min, *number);
    summary.max = std::max(summary.max, *number);
  }
}

} // namespace

std::optional<double> parseDecimalNumber(llvm::StringRef text) {
  text = text.trim();
  text.consume_front("+");
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() && std::isfinite(number) ? std::optional(number)
                                                                            : std::nullopt;
}

bool isFragment(const Message &statement) {
  return !hasCountableHits(statement) &&
         std::ranges::none_of(statement.getPattern(), startsPlaceholder);
}

void TextCounter::add(llvm::StringRef text, size_t count) {
  if (hasOverflowed_)
    return;
  counts_[text] += count;
  hasOverflowed_ = counts_.size() > maxDistinctCount_;
  if (hasOverflowed_)
    counts_.clear();
}

void TextCounter::merge(const TextCounter &other) {
  hasOverflowed_ |= other.hasOverflowed_;
  if (hasOverflowed_)
    counts_.clear();
  for (const auto &entry : other.counts_)
    add(entry.getKey(), entry.getValue());
}

std::vector<TextCount> TextCounter::getMostCommon(size_t limit) const {
  std::vector<TextCount> entries;
  for (const auto &entry : counts_)
    entries.push_back({entry.getKey().str(), entry.getValue()});
  std::ranges::sort(entries, [](const TextCount &left, const TextCount &right) {
    return left.count != right.count ? left.count > right.count : left.text < right.text;
  });
  entries.resize(std::min(entries.size(), limit));
  return entries;
}

StatementSummary &LogSummary::getSummary(const Message &statement) {
  return statements_.try_emplace(&statement.getRecord(), statement).first->second;
}

void LogSummary::addLine(LogPosition position, std::string_view text, const ResolvedLine &line) {
  ++lineCounts_[line.status];
  if (line.status == Status::None && !unresolvedShapes_.hasOverflowed() &&
      computeLineShape(text, shape_))
    unresolvedShapes_.add(shape_);
  for (const Match &match : line.matches) {
    for (const StatementHit &hit : getHits(line, match)) {
      StatementSummary &summary = getSummary(hit.statement);
      summary.hits.add(hit.kind);
      if (hit.kind != HitKind::Alternative) {
        summary.firstHit = std::min(summary.firstHit, position);
        summary.lastHit = std::max(summary.lastHit, position);
      }
    }
    for (const Value &value : match.values)
      if (value.certain && (match.startsHit || line.status != Status::Continuation))
        addValue(getSummary(match.message.getOriginal()).values[value.expr], value.value);
  }
}

void LogSummary::merge(const LogSummary &other) {
  for (const auto &[status, count] : other.lineCounts_)
    lineCounts_[status] += count;
  unresolvedShapes_.merge(other.unresolvedShapes_);
  for (const auto &[record, added] : other.statements_) {
    StatementSummary &summary = getSummary(added.statement);
    summary.hits.merge(added.hits);
    summary.firstHit = std::min(summary.firstHit, added.firstHit);
    summary.lastHit = std::max(summary.lastHit, added.lastHit);
    for (const auto &[expression, addedValues] : added.values) {
      ValueSummary &values = summary.values[expression];
      values.texts.merge(addedValues.texts);
      values.isNumeric &= addedValues.isNumeric;
      values.min = std::min(values.min, addedValues.min);
      values.max = std::max(values.max, addedValues.max);
    }
  }
}

std::vector<const StatementSummary *> LogSummary::getStatements() const {
  std::vector<const StatementSummary *> summaries;
  for (const auto &[record, summary] : statements_)
    if (summary.hits.count > 0)
      summaries.push_back(&summary);
  std::ranges::sort(summaries, [](const StatementSummary *left, const StatementSummary *right) {
    return left->hits.count != right->hits.count
               ? left->hits.count > right->hits.count
               : isBeforeInSource(left->statement, right->statement);
  });
  return summaries;
}

HitCount LogSummary::getHitCount(const Message &statement) const {
  const auto entry = statements_.find(&statement.getRecord());
  return entry != statements_.end() ? entry->second.hits : HitCount();
}

bool LogSummary::seemsFromAnotherVersion() const {
  const auto getCount = [&](Status status) {
    return lineCounts_.contains(status) ? lineCounts_.at(status) : 0;
  };
  // An approximate match of a bare literal is usually a part of its line, not a rewording.
  size_t rewordedCount = getCount(Status::Approximate);
  for (const auto &[record, summary] : statements_)
    if (!summary.statement.isOutputCall())
      rewordedCount -= std::min(rewordedCount, summary.hits.unsureCount);
  const size_t matchedCount =
      getCount(Status::Approximate) + getCount(Status::Exact) + getCount(Status::Ambiguous);
  // Without exact lines, as after a filter by status, the share says nothing about the log.
  return getCount(Status::Exact) > 0 && rewordedCount >= minApproximateLines &&
         100 * rewordedCount >= minApproximatePercent * matchedCount;
}

} // namespace tracelsp
