#include "index/resolve/rank/line_evidence.h"

#include "index/resolve/decode/log_prefix.h"
#include "index/resolve/location/language_frame.h"
#include "index/resolve/rank/repeat_cache.h"
#include "index/resolve/rank/text_analysis.h"
#include "index/support/string_search.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tracelsp::resolve {
namespace {

void addBeliefs(const TextAnalysis &analysis, const Weights &weights, LineEvidence &evidence) {
  constexpr size_t maxBeliefCount = 24;
  const Candidate &best = analysis.candidates.front();
  const LineMatch &bestMatch = analysis.getMatch(best);
  // The context usually refunds the cost of a well-formed prefix.
  const Bits margin =
      best.score.getMargin(weights) + (bestMatch.hasUnexplainedStart() ? 0 : bestMatch.startCost);
  const Bits range = weights[Weight::ExactMargin];
  const float confidence =
      std::min(1.0F, (margin + range) / (weights[Weight::CertainMargin] + range));
  if (confidence <= 0)
    return;

  double total = 0;
  for (const Candidate &candidate : analysis.candidates) {
    const Bits difference = candidate.score.total - best.score.total;
    if (difference < -range || difference > 0)
      continue;
    if (evidence.beliefs.size() == maxBeliefCount) {
      evidence.beliefs.clear();
      return;
    }
    evidence.beliefs.push_back({candidate.statement, &analysis.getMatch(candidate),
                                candidate.statement->directory, std::exp2(difference)});
    total += evidence.beliefs.back().probability;
  }
  // The function that made a value's text ran too, and is often the next to print.
  for (const Attachment &attachment : bestMatch.attachments)
    if (const LineMatch &value = analysis.matches[attachment.match];
        attachment.role == Attachment::Value && value.group->statements.size() == 1 &&
        value.getBestStatement().isInModule && attachment.score >= weights[Weight::CertainMargin]) {
      evidence.beliefs.push_back(
          {&value.getBestStatement(), &value, value.getBestStatement().directory, 1});
      total += 1;
    }
  for (Belief &belief : evidence.beliefs) {
    // Stored text is more often a value, or quoted, than the origin of a line.
    constexpr float storedShare = 0.25;
    belief.probability *=
        (belief.statement->isStored() ? storedShare : 1) * confidence / static_cast<float>(total);
    evidence.directoryBits |= getDirectoryBit(belief.directory);
  }
}

LineSummary summarizeText(const TextAnalysis &analysis, const Weights &weights) {
  constexpr size_t maxAffixBytes = 256;
  const Candidate &best = analysis.candidates.front();
  const LineMatch &match = analysis.getMatch(best);
  // The affixes are what is being learned, so their costs count only in analysis.
  const Bits margin = best.score.getMargin(weights) + (match.startCost + match.endCost) / 2;
  if (margin < weights[Weight::ConfidentMargin] || match.isApproximate)
    return {};
  LineSummary summary{
      .patternHash = match.patternHash | 1,
      .hasPrefix = analysis.decoded.contentBegin > 0 || match.start.kind != Boundary::LineEdge,
      .isStored = best.statement->isStored(),
      .hasUnexplainedWords = match.hasUnexplainedStart() || match.hasUnexplainedEnd()};
  if (isLogLevel(best.statement->level) && match.wordCount > 1) {
    summary.area = best.statement->area;
    summary.file = best.statement->getFileHash();
    for (const Candidate &other : analysis.candidates)
      if (other.score.total > best.score.total - weights[Weight::ExactMargin]) {
        summary.area = other.statement->area == summary.area ? summary.area : 0;
        summary.file = other.statement->getFileHash() == summary.file ? summary.file : 0;
      }
  }
  // Such a statement may be the one that prints the prefix.
  if (best.statement->isInLogger || (match.wordCount <= 1 && !isLogLevel(best.statement->level)))
    return summary;

  const std::string_view text = analysis.decoded.text;
  const size_t contentBegin = analysis.decoded.contentBegin;
  if (!match.hidesStart() && match.core.begin >= contentBegin &&
      match.core.begin - contentBegin <= maxAffixBytes) {
    const std::string_view prefix = TextSpan(contentBegin, match.core.begin).in(text);
    summary.prefixHash = hashAffix(prefix);
    summary.prefixTokenHash = hashAffix(getTokenBefore(prefix, prefix.size()));
  }
  if (match.end.kind != Boundary::LineEdge && text.size() - match.core.end <= maxAffixBytes &&
      !summary.isStored &&
      (match.end.kind == Boundary::Delimiter || !leavesLineOpen(best.statement->flow, match.line)))
    summary.suffixHash = hashAffix(text.substr(match.core.end));
  return summary;
}

uint32_t findFrameHash(std::string_view text) {
  const std::optional<LanguageFrame> frame = parseOneLineFrame(text);
  if (!frame || frame->function.empty())
    return 0;
  const std::string_view name = getFileName(frame->path);
  return hashFrame(hashName(name.substr(0, name.rfind('.'))), hashName(frame->function.back()));
}

uint64_t hashEvidence(const LineEvidence &evidence) {
  const LineSummary &summary = evidence.summary;
  uint64_t hash =
      1 + 2 * summary.hasPrefix + 4 * summary.isStored + 8 * summary.hasUnexplainedWords;
  for (const uint32_t field :
       {summary.labelHash, summary.frameHash, summary.patternHash, summary.area, summary.file,
        summary.prefixHash, summary.prefixTokenHash, summary.suffixHash})
    hash = extendHash(extendHash(hash, 0), field);
  for (const Belief &belief : evidence.beliefs) {
    hash = extendHash(hash, reinterpret_cast<uintptr_t>(belief.statement));
    hash = extendHash(hash, uint64_t{belief.match->line.span.begin} << 32 |
                                std::bit_cast<uint32_t>(belief.probability));
  }
  return hash;
}

} // namespace

LineEvidence collectEvidence(const TextAnalysis &analysis, const Weights &weights) {
  LineEvidence evidence;
  if (!analysis.candidates.empty()) {
    evidence.summary = summarizeText(analysis, weights);
    addBeliefs(analysis, weights, evidence);
  }
  evidence.labelEnd = findLabelEnd(analysis.decoded.text, analysis.decoded.contentBegin);
  if (evidence.labelEnd > 0)
    evidence.summary.labelHash = hashAffix(analysis.decoded.text.substr(0, evidence.labelEnd));
  if (evidence.summary.patternHash == 0)
    evidence.summary.frameHash = findFrameHash(analysis.decoded.text);
  evidence.hash = hashEvidence(evidence);
  return evidence;
}

} // namespace tracelsp::resolve
