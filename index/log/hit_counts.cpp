#include "index/log/hit_counts.h"

#include <algorithm>

#include <llvm/ADT/StringExtras.h>

namespace tracelsp {
namespace {

/// A match with more alternatives is too weak as evidence for any of them.
constexpr size_t maxCountedAlternatives = 8;

} // namespace

bool isCertain(const ResolvedLine &line, const Match &match) {
  if (line.status == Status::Location)
    return match.alternatives.empty();
  if (!match.isHitCertain)
    return false;
  if (line.status == Status::Ambiguous)
    return match.alternatives.empty() && line.matches.size() > 1;
  return line.status == Status::Exact;
}

llvm::SmallVector<StatementHit, 2> getHits(const ResolvedLine &line, const Match &match) {
  if (!match.startsHit || line.status == Status::Location)
    return {};
  const HitKind kind = isCertain(line, match) ? HitKind::Certain : HitKind::Unsure;
  llvm::SmallVector<StatementHit, 2> hits = {{match.message.getOriginal(), kind}};
  for (const Message &relay : match.via)
    hits.push_back({relay.getOriginal(), kind});
  if (kind == HitKind::Unsure && match.alternatives.size() <= maxCountedAlternatives)
    for (const Message &alternative : match.alternatives)
      hits.push_back({alternative.getOriginal(), HitKind::Alternative});
  return hits;
}

bool hasCountableHits(const Message &statement) {
  return std::ranges::any_of(statement.getPattern(),
                             [](char byte) { return llvm::isAlnum(byte) || !llvm::isASCII(byte); });
}

void HitCount::add(HitKind kind) {
  ++(kind == HitKind::Alternative ? alternativeCount : count);
  unsureCount += kind == HitKind::Unsure ? 1 : 0;
}

void HitCount::merge(const HitCount &other) {
  count += other.count;
  unsureCount += other.unsureCount;
  alternativeCount += other.alternativeCount;
}

} // namespace tracelsp
