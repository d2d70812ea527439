#include "index/resolve/sequence/log_window.h"

#include "index/resolve/decode/log_prefix.h"

#include <algorithm>
#include <array>

namespace tracelsp::resolve {

void LogWindow::reset(std::span<const std::string_view> lines) {
  lines_ = lines;
  for (Slot &slot : slots_)
    slot.line = notFound;
  summaries_.resize(std::max(summaries_.size(), lines.size()));
  summarizedBegin_ = summarizedEnd_ = 0;
  analyzer_.trimCaches();
}

void LogWindow::fillSlot(size_t line, Slot &slot) {

  analyzer_.analyzeLine(lines_.subspan(line), slot.analysis);
  slot.line = line;
  const LinePart &part = slot.analysis.getMainPart();
  const TextAnalysis &analysis = *part.analysis;
  slot.beliefs = analysis.evidence.beliefs;
  slot.directoryBits = analysis.evidence.directoryBits;
  slot.threadHash =
      analysis.candidates.empty()
          ? 0
          : hashThreadIds(slot.analysis.line.substr(
                0, part.toLineSpan(analysis.getMatch(analysis.candidates.front()).core).begin));
  slot.evidenceHash = analysis.evidence.hash;
}

std::span<const LineSummary> LogWindow::getSummaries(size_t line, size_t before) {
  const size_t begin = line - std::min(line, before);
  const size_t end = std::min(lines_.size(), line + neighbourCount + 1);
  if (begin > summarizedEnd_ || end < summarizedBegin_ || summarizedBegin_ == summarizedEnd_)
    summarizedBegin_ = summarizedEnd_ = begin;
  const auto summarize = [&](size_t other) {
    if (other + neighbourCount >= line) {
      summaries_[other] = getSlot(other).analysis.getMainPart().analysis->evidence.summary;
    } else {
      analyzer_.analyzeLine(lines_.subspan(other), distantAnalysis_);
      summaries_[other] = distantAnalysis_.getMainPart().analysis->evidence.summary;
    }
  };
  while (summarizedBegin_ > begin)
    summarize(--summarizedBegin_);
  while (summarizedEnd_ < end)
    summarize(summarizedEnd_++);
  return std::span(summaries_).subspan(begin, end - begin);
}

uint64_t LogWindow::hashNeighbours(size_t line) {
  const size_t begin = line - std::min(line, neighbourCount);
  const size_t end = std::min(lines_.size(), line + neighbourCount + 1);

  static constexpr auto factors = [] {
    std::array<uint64_t, 2 * neighbourCount + 1> factors = {};
    for (uint64_t index = 0; index < factors.size(); ++index)
      factors[index] = extendHash(extendHash(1, index + 2), 0) | 1;
    return factors;
  }();
  const uint32_t ownThread = getSlot(line).threadHash;
  uint64_t hash = 0;
  for (size_t other = begin; other < end; ++other) {
    const Slot &slot = getSlot(other);
    hash += (slot.evidenceHash + mayBeSameThread(ownThread, slot.threadHash)) *
            factors[other + neighbourCount - line];
  }
  return hash;
}

} // namespace tracelsp::resolve
