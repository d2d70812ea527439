#include "index/log/run_trace.h"

#include "index/resolve/decode/log_prefix.h"
#include "index/store/tokenizer.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace tracelsp {
namespace {

/// Returns true if one of the statements in `match` certainly printed its text.
bool hasAllCandidates(const ResolvedLine &line, const Match &match) {
  return (line.status == Status::Ambiguous || line.status == Status::Location) &&
         match.isHitCertain && !match.alternatives.empty() &&
         match.alternatives.size() < maxAlternativeCount;
}

/// The top bit stays clear because `DenseMap` reserves the largest keys.
uint64_t getWordKey(const Word &word) {
  return word.hash >> 1;
}

} // namespace

void RunTrace::addValues(const Match &match, StableValueHasher &hasher) {
  TraceHit &hit = hits_.back();
  for (const Value &value : match.values) {
    const std::optional<uint32_t> hash =
        value.certain ? hasher.hashValue(hit.statement, value.expr, value.value) : std::nullopt;
    if (!hash)
      continue;
    values_.push_back({hits_.size() - 1, value.expr, valueTexts_.size(),
                       static_cast<uint32_t>(value.value.size()), *hash});
    valueTexts_ += value.value;
    hit.valueHash = (hit.valueHash * 31) + *hash;
  }
}

void RunTrace::addCandidates(const Match &match) {
  TraceHit &hit = hits_.back();
  // A sum, because the order of the candidates depends on the neighboring lines.
  size_t hash = llvm::hash_value(&hit.statement.getRecord());
  for (const Message &alternative : match.alternatives)
    hash += llvm::hash_value(&alternative.getOriginal().getRecord());
  hit.candidateHash = static_cast<uint32_t>(hash) | 1;
  CandidateSet &set = candidateSets_[hit.candidateHash];
  if (set.hitCount++ > 0)
    return;
  set.firstLineNumber = hit.lineNumber;
  set.statements = {hit.statement};
  for (const Message &alternative : match.alternatives)
    if (!std::ranges::contains(set.statements, alternative.getOriginal()))
      set.statements.push_back(alternative.getOriginal());
}

void RunTrace::addLine(size_t lineNumber, std::string_view text, const ResolvedLine &line,
                       StableValueHasher &hasher) {
  ++lineCount_;
  bool isUncompared = line.status == Status::None && !llvm::StringRef(text).trim().empty();
  for (const Match &match : line.matches) {
    const Message statement = match.message.getOriginal();
    if (line.status != Status::Location && !(match.startsHit && hasCountableHits(statement)))
      continue;
    const bool isHitCertain = isCertain(line, match);
    hits_.push_back(
        {.statement = statement,
         .lineNumber = lineNumber,
         .threadHash = resolve::hashThreadIds(text.substr(0, line.matches.front().begin)),
         .isCertain = isHitCertain});
    hitCounts_[&statement.getRecord()].add(isHitCertain ? HitKind::Certain : HitKind::Unsure);
    if (isHitCertain) {
      addValues(match, hasher);
      continue;
    }
    for (const Message &alternative : match.alternatives)
      hitCounts_[&alternative.getOriginal().getRecord()].add(HitKind::Alternative);
    if (hasAllCandidates(line, match))
      addCandidates(match);
    else
      isUncompared = true;
  }
  if (!isUncompared)
    return;
  ++uncomparedLineCount_;
  forEachWord(text, [&](const Word &word) { ++uncomparedWordCounts_[getWordKey(word)]; });
}

void RunTrace::takeLines(RunTrace &later) {
  for (TraceValue value : later.values_) {
    value.hitIndex += hits_.size();
    value.textOffset += valueTexts_.size();
    values_.push_back(value);
  }
  hits_.append_range(later.hits_);
  valueTexts_ += later.valueTexts_;
  for (const auto &[record, count] : later.hitCounts_)
    hitCounts_[record].merge(count);
  for (auto &[hash, set] : later.candidateSets_.takeVector())
    if (const auto [entry, isNew] = candidateSets_.try_emplace(hash); isNew)
      entry->second = std::move(set);
    else
      entry->second.hitCount += set.hitCount;
  for (const auto &[word, count] : later.uncomparedWordCounts_)
    uncomparedWordCounts_[word] += count;
  lineCount_ += std::exchange(later.lineCount_, 0);
  uncomparedLineCount_ += std::exchange(later.uncomparedLineCount_, 0);
  later.hits_.clear();
  later.values_.clear();
  later.valueTexts_.clear();
  later.hitCounts_.clear();
  later.uncomparedWordCounts_.clear();
}

size_t RunTrace::getAmbiguousHitCount(uint64_t candidateHash) const {
  const auto entry = candidateSets_.find(candidateHash);
  return entry != candidateSets_.end() ? entry->second.hitCount : 0;
}

size_t RunTrace::countUncomparedLines(const Message &statement) const {
  std::optional<size_t> count;
  forEachWord(statement.getPattern(), [&](const Word &word) {
    const size_t wordCount = uncomparedWordCounts_.lookup(getWordKey(word));
    count = std::min(count.value_or(wordCount), wordCount);
  });
  return count.value_or(0);
}

size_t RunTrace::getMaxHitCount(uint64_t candidateHash,
                                const std::vector<Message> &statements) const {
  // The count of every statement includes the hits of the set itself.
  const size_t sharedCount = getAmbiguousHitCount(candidateHash);
  size_t count = sharedCount;
  // Text that is ambiguous in one context may be unresolved in another.
  size_t uncomparedCount = 0;
  for (const Message &statement : statements) {
    count += std::max(getMaxHitCount(statement), sharedCount) - sharedCount;
    uncomparedCount = std::max(uncomparedCount, countUncomparedLines(statement));
  }
  return count + uncomparedCount;
}

bool hasSurplusAmbiguousHits(uint64_t candidateHash, const RunTrace &own, const RunTrace &other) {
  size_t minCount = own.getAmbiguousHitCount(candidateHash);
  if (minCount <= other.getAmbiguousHitCount(candidateHash))
    return false;
  const std::vector<Message> &statements =
      own.getCandidateSets().find(candidateHash)->second.statements;
  for (const Message &statement : statements)
    minCount += own.getHitCount(statement).getCertainCount();
  return minCount > other.getMaxHitCount(candidateHash, statements);
}

bool hasChangedCount(const Message &statement, const RunTrace &first, const RunTrace &second) {
  return first.getHitCount(statement).getCertainCount() > second.getMaxHitCount(statement) ||
         second.getHitCount(statement).getCertainCount() > first.getMaxHitCount(statement);
}

} // namespace tracelsp
