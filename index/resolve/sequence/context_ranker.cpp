#include "index/resolve/sequence/context_ranker.h"

#include "index/resolve/decode/log_prefix.h"
#include "index/resolve/rank/match_features.h"
#include "index/resolve/rank/statement_features.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxNextLineBytes = 4096;

/// Returns the statement's further message: the detail or hint after a record's message, or the
/// format beside a constant's text, which is indexed before that.
std::optional<Message> findDetailMessage(const Statement &statement) {
  const Message &message = statement.message;
  const std::span<const MessageRecord> records = message.getFile().getMessages();
  const bool isRecord = statement.flow == LineFlow::Record;
  const size_t index = isRecord ? statement.index + 1 : size_t{statement.index} - 1;
  if (index >= records.size() || records[index].range != message.getRange())
    return std::nullopt;
  const Message detail(message.getFile(), index);
  const bool isDetail = isRecord ? records[index].style != message.getRecord().style
                                 : message.getTextLocation() && !detail.getTextLocation();
  return isDetail ? std::optional(detail) : std::nullopt;
}

/// Returns true for plain output and for an exception's text, which a runtime indents in its
/// report.
bool mayBypassLogger(const Statement &statement) {
  return statement.isInModule && statement.level != Level::Text &&
         (statement.level == Level::Print || statement.flow != LineFlow::Record);
}

} // namespace

/// Returns true if the line has one candidate, so strong that its context is not worth reading.
bool ContextRanker::isDecidedByLine() {
  const Candidate &only = part_->candidates.front();
  const LineMatch &match = part_->getMatch(only);
  return part_->candidates.size() == 1 &&
         (only.statement->flow == LineFlow::Record || !findDetailMessage(*only.statement)) &&
         isLogLevel(only.statement->level) && !mayBeRelay(match) && match.wordCount >= 3 &&
         match.start.kind != Boundary::Token && match.start.kind != Boundary::Sentence &&
         only.score.total >= weights_[Weight::ConfidentMargin] - weights_[Weight::LogIsForeign] &&
         only.score.getMargin(weights_) >= weights_[Weight::ConfidentMargin] &&
         (match.core.begin < part_->evidence.labelEnd || measureUnexplainedLabel() == 0);
}

/// Adds the duplicates beyond a large group's default candidates that share a neighbour's file.
void ContextRanker::addOverflowCandidates() {
  const uint32_t matchIndex = candidates_.front().match;
  const StatementGroup &group = *part_->matches[matchIndex].group;
  if (group.overflowByName.empty())
    return;
  llvm::SmallVector<NameHash, 8> stems;
  const size_t end = std::min(window_.getLineCount(), line_ + neighbourCount + 1);
  for (size_t other = line_ - std::min(line_, neighbourCount); other < end; ++other)
    if (const auto &beliefs = window_.getSlot(other).beliefs;
        beliefs.size() == 1 && !llvm::is_contained(stems, beliefs.front().statement->stem))
      stems.push_back(beliefs.front().statement->stem);

  for (const NameHash stem : stems)
    group.forEachOverflowStatement(stem, [&](const Statement &statement) {
      candidates_.push_back(
          makeCandidate(statement, matchIndex, *part_, part_->references, weights_, arena_));
    });
}

void ContextRanker::addAffixFeatures() {
  const std::string_view text = part_->decoded.text;
  const size_t prefixEnd = affixes_.getCommonPrefixEnd();
  // The candidates of one match are mostly consecutive.
  const LineMatch *lastMatch = nullptr;
  Bits refund = 0;
  Bits prefixText = 0;
  bool isTokenKnown = false;
  for (Candidate &candidate : candidates_) {
    const LineMatch &match = part_->getMatch(candidate);
    if (std::exchange(lastMatch, &match) != &match) {
      const LineMatch &first = match.startMatch ? part_->matches[*match.startMatch] : match;
      const bool isPrefixKnown = first.startCost > 0 && affixes_.isPrefixKnown(first);
      refund = (isPrefixKnown ? first.startCost : 0) +
               (match.endCost > 0 && affixes_.isSuffixKnown(match) ? match.endCost : 0);
      isTokenKnown = first.startCost > 0 && !isPrefixKnown && affixes_.isPrefixTokenKnown(first);
      prefixText = 0;
      if (match.core.begin < prefixEnd && prefixEnd > part_->decoded.contentBegin) {
        const TextSpan rest(prefixEnd, std::max<size_t>(prefixEnd, match.core.end));
        prefixText =
            std::max<Bits>(match.information - statistics_.getInformation(rest.in(text)), 0);
      }
    }
    candidate.score.add(weights_, Weight::ExplainedBoundary, refund);
    candidate.score.add(weights_, Weight::KnownPrefixToken, isTokenKnown);
    candidate.score.add(weights_, Weight::PrefixText, prefixText);
  }
}

/// Adds the features that compare the line with the kind of lines around it.
void ContextRanker::addLogKindFeatures() {
  const std::span<const LineSummary> near = window_.getSummaries(line_, neighbourCount);
  const uint32_t ownHash = part_->getMatch(candidates_.front()).patternHash | 1;
  Bits explainedCount = 0;
  Bits loggedCount = 0;
  Bits prefixedCount = 0;
  Bits storedCount = 0;
  Bits doubtfulCount = 0;
  for (const LineSummary &summary : near)
    if (summary.patternHash != 0 && summary.patternHash != ownHash) {
      ++explainedCount;
      doubtfulCount += summary.isStored || summary.hasUnexplainedWords;
      loggedCount += summary.area != 0;
      prefixedCount += summary.hasPrefix;
      storedCount += summary.isStored;
    }
  const auto lineCount = static_cast<Bits>(near.size());
  const Bits explainedShare = std::min(1.0F, 2 * explainedCount / lineCount);
  // 1 for a full window with no explained line, and 0 from one explained line in five.
  const Bits unexplainedShare = std::max(
      0.0F, (lineCount - 1 -
             5 * (explainedCount - doubtfulCount * weights_[Weight::DoubtfulLineDiscount])) /
                (2 * neighbourCount));
  loggedShare_ = loggedCount / (loggedCount + storedCount + 1);
  const std::string_view text = part_->decoded.text;
  const bool lacksPrefix = !text.empty() && isSpace(text.front());
  for (Candidate &candidate : candidates_) {
    const LineMatch &match = part_->getMatch(candidate);
    candidate.score.add(weights_, Weight::LogIsForeign, unexplainedShare);
    if (lacksPrefix && !mayBypassLogger(*candidate.statement) && match.line.isFirst() &&
        2 * prefixedCount > explainedCount)
      candidate.score.add(weights_, Weight::MissingPrefix);
    if (candidate.statement->isStored())
      candidate.score.add(weights_, Weight::StoredAmongLogged, loggedShare_);
    else
      candidate.score.add(weights_, Weight::LogIsFromTree, explainedShare);
    if (candidate.statement->level == Level::Print && !candidate.statement->isStored() &&
        match.startCost > 0)
      candidate.score.add(weights_, Weight::PrintAmongLogged, loggedCount / (explainedCount + 1));
  }
}

/// A label such as `QUERY:`, or another program's tag in a shared log, marks lines that hold no
/// message of this tree. Returns up to 1 if the line's label is unexplained and others are not.
Bits ContextRanker::measureUnexplainedLabel() {
  const uint32_t labelHash = part_->evidence.summary.labelHash;
  if (labelHash == 0)
    return 0;
  int lineCount = 0;
  int loggedCount = 0;
  int otherLoggedCount = 0;
  for (const LineSummary &summary : window_.getSummaries(line_, neighbourCount)) {
    const bool isLogged = summary.patternHash != 0 && !summary.isStored;
    lineCount += summary.labelHash == labelHash;
    (summary.labelHash == labelHash ? loggedCount : otherLoggedCount) += isLogged;
  }
  const int unexplainedCount = std::max(0, lineCount - 2 - 4 * loggedCount);
  return static_cast<Bits>(unexplainedCount * std::min(otherLoggedCount, 4)) /
         static_cast<Bits>(4 * std::max(lineCount, 1));
}

void ContextRanker::addLabelFeatures() {
  const Bits unexplainedShare = measureUnexplainedLabel();
  for (Candidate &candidate : candidates_)
    if (part_->getMatch(candidate).core.begin >= part_->evidence.labelEnd)
      candidate.score.add(weights_, Weight::UnexplainedLabel, unexplainedShare);
}

void ContextRanker::addFrameFeatures() {
  for (Candidate &candidate : candidates_)
    if (const Statement &statement = *candidate.statement;
        statement.isInModule && std::ranges::contains(window_.getSummaries(line_, neighbourCount),
                                                      hashFrame(statement.stem, statement.function),
                                                      &LineSummary::frameHash))
      candidate.score.add(weights_, Weight::NearbyFrame, statement.isStored() ? 1 : 0.5F);
}

void ContextRanker::addAreaFeatures() {
  constexpr Bits maxUniformity = 8;
  const std::span<const LineSummary> near = window_.getSummaries(line_, neighbourCount);
  const uint32_t ownHash = part_->getMatch(candidates_.front()).patternHash | 1;
  const auto isFrom = [&](NameHash area) {
    return [=](const LineSummary &summary) {
      return summary.area == area && summary.patternHash != ownHash;
    };
  };
  std::optional<Bits> uniformity;
  llvm::SmallVector<std::pair<NameHash, Bits>, 8> areaCosts;
  const auto computeAreaCost = [&](NameHash area) -> Bits {
    if (llvm::any_of(near, isFrom(area)))
      return 0;
    hasReadHistory_ = true;
    const std::span<const LineSummary> history = window_.getSummaries(line_, historyCount);
    if (llvm::any_of(history, isFrom(area)))
      return 0;
    if (!uniformity) {
      // A new area appears about as often as it has so far.
      uint64_t areaBits = 0;
      unsigned count = 0;
      for (const LineSummary &summary : history)
        if (summary.area != 0 && summary.patternHash != ownHash) {
          areaBits |= uint64_t{1} << (summary.area * 0x9e3779b9U >> 26);
          ++count;
        }
      uniformity = std::clamp<Bits>(std::log2((count + 1.0F) / (std::popcount(areaBits) + 1)), 0,
                                    maxUniformity);
    }
    return *uniformity;
  };
  for (Candidate &candidate : candidates_) {
    const NameHash area = candidate.statement->area;
    auto known = std::ranges::find(areaCosts, area, &std::pair<NameHash, Bits>::first);
    if (known == areaCosts.end())
      known = &areaCosts.emplace_back(area, computeAreaCost(area));
    candidate.score.add(weights_, Weight::UnseenArea, known->second);
  }
}

/// Of several files with the same text, such as one for each platform, a program has only some.
void ContextRanker::addFileFeatures() {
  const Bits minScore = getBestTotal(candidates_) - weights_[Weight::ExactOdds];
  auto competing = llvm::make_filter_range(
      candidates_, [&](const Candidate &other) { return other.score.total >= minScore; });
  const auto getFile = [](const Candidate &candidate) {
    return candidate.statement->getFileHash();
  };
  if (llvm::all_equal(llvm::map_range(competing, getFile)))
    return;
  const uint32_t ownHash = part_->getMatch(candidates_.front()).patternHash | 1;
  const auto isSeen = [&](const Candidate &candidate, size_t lineCount) {
    return llvm::any_of(window_.getSummaries(line_, lineCount),
                        [&, file = getFile(candidate)](const LineSummary &summary) {
                          return summary.file == file && summary.patternHash != ownHash;
                        });
  };
  // `Locality` scores the nearer evidence.
  if (llvm::any_of(competing,
                   [&](const Candidate &other) { return isSeen(other, neighbourCount); }))
    return;
  hasReadHistory_ = true;
  for (Candidate &candidate : competing)
    candidate.score.add(weights_, Weight::SeenFile, isSeen(candidate, historyCount));
}

void ContextRanker::addLocalityFeatures() {
  uint64_t directoryBits = 0;
  for (const Candidate &candidate : candidates_)
    directoryBits |= getDirectoryBit(candidate.statement->directory);
  nearbyBeliefs_.clear();
  const size_t end = std::min(window_.getLineCount(), line_ + neighbourCount + 1);
  for (size_t other = line_ - std::min(line_, neighbourCount); other < end; ++other) {
    const LogWindow::Slot &slot = window_.getSlot(other);
    if (other == line_ || (slot.directoryBits & directoryBits) == 0)
      continue;
    const auto distance = static_cast<float>(std::max(other, line_) - std::min(other, line_));
    for (const Belief &belief : slot.beliefs)
      if ((directoryBits & getDirectoryBit(belief.directory)) != 0)
        nearbyBeliefs_.emplace_back(belief).probability /= distance;
  }
  for (Candidate &candidate : candidates_) {
    const uint32_t patternHash = part_->getMatch(candidate).patternHash;
    double odds = 1;
    for (const Belief &belief : nearbyBeliefs_)
      // A line that repeats this one is no evidence for it.
      if (belief.directory == candidate.statement->directory &&
          belief.match->patternHash != patternHash)
        odds += belief.probability *
                (TransitionModel::getProximityOdds(*candidate.statement, *belief.statement) - 1);
    if (odds > 1)
      candidate.score.add(weights_, Weight::Locality, std::log2(static_cast<Bits>(odds)));
  }
}

void ContextRanker::addTransitionFeatures() {
  const uint32_t patternHash = part_->getMatch(candidates_.front()).patternHash;
  before_.decode(line_, patternHash);
  after_.decode(line_, patternHash);
  for (Candidate &candidate : candidates_) {
    const OutputPosition position{candidate.statement, &part_->getMatch(candidate).line};
    const auto addOdds = [&](Weight feature, float odds) {
      if (odds != 1)
        candidate.score.add(weights_, feature, std::log2(odds));
    };
    addOdds(Weight::Predecessor, before_.getTransitionOdds(position));
    addOdds(Weight::Successor, after_.getTransitionOdds(position));
  }
}

void ContextRanker::addFileOrderFeatures() {
  constexpr size_t maxPreviousCount = 3;
  llvm::SmallVector<const Statement *, maxPreviousCount> previous;
  size_t visitedCount = 0;
  forEachThreadLine(window_, line_, Direction::Before, [&](const LogWindow::Slot &slot) {
    if (visitedCount++ < maxPreviousCount && slot.beliefs.size() == 1)
      previous.push_back(slot.beliefs.front().statement);
  });
  for (Candidate &candidate : candidates_) {
    const auto inFile = llvm::find_if(previous, [&](const Statement *other) {
      return &other->message.getFile() == &candidate.statement->message.getFile();
    });
    if (inFile != previous.end() && (*inFile)->index < candidate.statement->index)
      candidate.score.add(weights_, Weight::LaterInFile);
  }
}

/// Returns true if the statement has a further message, and neither this text nor the next has it.
bool ContextRanker::lacksDetail(const Candidate &candidate) const {
  const std::optional<Message> detail = findDetailMessage(*candidate.statement);
  const auto hasDetail = [&](const TextAnalysis &text) {
    return llvm::any_of(text.matches,
                        [&](const LineMatch &match) {
                          return match.line.pattern == detail->getPattern();
                        }) ||
           llvm::any_of(text.candidates, [&](const Candidate &other) {
             // A translation has another pattern.
             return other.statement->index == detail->getIndex() &&
                    isSameStatement(other.statement->message, *detail);
           });
  };
  return detail && hasWord(detail->getPattern()) && next_ != nullptr && !hasDetail(*part_) &&
         !hasDetail(*next_);
}

/// A line that no log statement printed may describe this one: its location, or its input.
bool ContextRanker::isNextRemark() const {
  return next_ != nullptr &&
         (next_->candidates.empty() || next_->candidates.front().score.getMargin(weights_) < 0 ||
          !isLogLevel(next_->candidates.front().statement->level));
}

void ContextRanker::addMissingOutputFeatures() {
  if (next_ == nullptr)
    return;
  const std::string_view nextText = next_->decoded.text.substr(0, maxNextLineBytes);
  const LineMatch *lastMatch = nullptr;
  bool lacksNextLine = false;
  for (Candidate &candidate : candidates_) {
    const LineMatch &match = part_->getMatch(candidate);
    if (std::exchange(lastMatch, &match) != &match) {
      const std::optional<PatternLine> expected = match.line.getNext();
      lacksNextLine = expected && !match.line.endsWithAny() && !matchPattern(*expected, nextText);
    }

    if (lacksNextLine)
      candidate.score.add(weights_, Weight::MissingNextLine);
    else if (lacksDetail(candidate))
      candidate.score.add(weights_, Weight::MissingDetail);
  }
}

void ContextRanker::addRemarkFeatures() {
  if (!isNextRemark() || candidates_.size() < 2)
    return;
  const std::string_view nextText = next_->decoded.text.substr(0, maxNextLineBytes);
  nextReferences_.parse(nextText);
  const std::string_view remark = nextText.substr(guessPrefixEnd(nextText, nextText.size()));
  const Bits minScore = getBestTotal(candidates_) - weights_[Weight::ExactOdds];
  for (Candidate &candidate : candidates_) {
    const Statement &statement = *candidate.statement;
    if (candidate.score.total > minScore)
      candidate.score.add(weights_, Weight::NameSimilarity,
                          measureNameSimilarity(remark, statement.message));
    if (nextReferences_.mayContain(statement.function) &&
        hasFileReference(statement, nextReferences_, {}))
      addReferenceFeatures(statement, nextReferences_, {}, weights_, candidate.score);
  }
}

bool ContextRanker::explainsText(const Candidate &candidate) {
  const LineMatch &match = part_->getMatch(candidate);
  const Statement &statement = *candidate.statement;
  const bool relaysUnknownText = mayBeRelay(match) && match.valueCost > 0 &&
                                 match.valueWordPairCount > (statement.isInLogger ? 0 : 2);
  // Code that passes the constant in a variable prints the same text, and is no candidate.
  const bool mayBeOtherUse = statement.flow != LineFlow::Record && lacksDetail(candidate);
  // Under the prefix of a logger's lines, some log statement printed the literal.
  const bool lacksStatement =
      statement.level == Level::Text && match.startCost > 0 && loggedShare_ > 0.5F;
  if (match.isApproximate || relaysUnknownText || mayBeOtherUse || lacksStatement)
    return false;
  const bool hasWordsBefore =
      match.hasUnexplainedStart() ||
      (statement.isStored() && match.startCost > 0 && match.start.wordPairCount > 0);
  const bool followsCategory =
      hasWordsBefore && statement.isInModule && statement.category != 0 &&
      statement.category == hashName(getTokenBefore(part_->decoded.text, match.core.begin));
  if (hasWordsBefore && !followsCategory && statement.flow != LineFlow::Continues &&
      !affixes_.isPrefixTokenKnown(match))
    return false;
  const bool mayBeFollowed = !statement.isStored() && leavesLineOpen(statement.flow, match.line);
  return !match.hasUnexplainedEnd() || mayBeFollowed || affixes_.isSuffixKnown(match);
}

/// Returns false if hardly two consecutive neighbours are from one file, as in a sampled or merged
/// log. Their order is then no evidence, and following it would read a source file for each.
bool ContextRanker::isInExecutionOrder() {
  constexpr unsigned maxLinesPerPair = 16;
  const IndexedFile *previous = nullptr;
  unsigned lineCount = 0;
  unsigned pairCount = 0;
  const size_t end = std::min(window_.getLineCount(), line_ + neighbourCount + 1);
  // The later lines of a message follow its first in any log.
  for (size_t other = line_ - std::min(line_, neighbourCount); other < end; ++other)
    if (const llvm::ArrayRef<Belief> beliefs = window_.getSlot(other).beliefs;
        !beliefs.empty() && beliefs.front().match->line.isFirst()) {
      const IndexedFile *file = &beliefs.front().statement->message.getFile();
      ++lineCount;
      pairCount += std::exchange(previous, file) == file;
    }
  return pairCount >= lineCount / maxLinesPerPair;
}

void ContextRanker::addContextFeatures() {
  arena_.Reset();
  for (Candidate &candidate : candidates_)
    candidate.score = cloneScore(candidate.score, arena_);
  addOverflowCandidates();
  // A statement that prints only the log's prefix says nothing about this line.
  std::erase_if(candidates_,
                [&, prefixEnd = affixes_.getCommonPrefixEnd()](const Candidate &candidate) {
                  return part_->getMatch(candidate).core.end <= prefixEnd;
                });
  if (candidates_.empty())
    return;
  addAffixFeatures();
  addLogKindFeatures();
  addLabelFeatures();
  addFrameFeatures();
  addAreaFeatures();
  addMissingOutputFeatures();
  // The other features can only raise a sole candidate's margin.
  if (candidates_.size() == 1 &&
      candidates_.front().score.getMargin(weights_) >= weights_[Weight::CertainMargin])
    return;
  addFileFeatures();
  addLocalityFeatures();
  const bool isOrdered = isInExecutionOrder();
  if (isOrdered) {
    addTransitionFeatures();
    addFileOrderFeatures();
  }
  addRemarkFeatures();
  if (!isOrdered)
    return;
  pathRanker_.addFeatures(line_, *part_, candidates_);
  similarity_.addFeatures(*part_, isNextRemark() ? next_->decoded.text : "", candidates_);
}

Ranking ContextRanker::rankCurrentCandidates() {
  return rankCandidates(
      *part_, weights_, [&](const Candidate &candidate) { return explainsText(candidate); },
      candidates_);
}

/// Returns a hash of all that `addContextFeatures` reads, apart from the history.
uint64_t ContextRanker::hashContext() {
  return extendHash(extendHash(window_.hashNeighbours(line_), part_->key),
                    next_ != nullptr ? next_->key : 0);
}

/// Returns a non-zero hash of what the features read of the history, in any order.
uint64_t ContextRanker::hashHistory() {
  uint64_t hash = 0;
  for (const LineSummary &summary : window_.getSummaries(line_, historyCount))
    hash += extendHash(0, uint64_t{summary.area ^ summary.file} << 32 | summary.patternHash);
  return hash | 1;
}

Ranking ContextRanker::rankPart(size_t line, const LinePart &part) {
  line_ = line;
  part_ = part.analysis.get();
  if (part_->candidates.empty())
    return {};
  affixes_.reset(window_, line, part_->decoded);
  next_ = nullptr;
  if (isDecidedByLine()) {
    candidates_ = part_->candidates;
    return rankCurrentCandidates();
  }

  const LineAnalysis &analysis = window_.getSlot(line).analysis;
  const bool hasNext = line + 1 < window_.getLineCount() && &part == &analysis.parts.back() &&
                       analysis.joinedLineCount == 0;
  next_ = hasNext ? window_.getSlot(line + 1).analysis.parts.front().analysis.get() : nullptr;
  const uint64_t key = hashContext();
  if (const CachedRanking *cached = rankings_.find(key);
      cached != nullptr && (cached->historyHash == 0 || cached->historyHash == hashHistory()))
    return {cached->status, cached->candidates, cached->margin};

  candidates_ = part_->candidates;
  hasReadHistory_ = false;
  addContextFeatures();
  const Ranking ranking = rankCurrentCandidates();
  // The contributions of a score are in `arena_`, which the next ranking resets.
  if (part_->candidates.front().score.contributions == nullptr && rankings_.admit(key))
    rankings_.insert(key,
                     {ranking.status, ranking.margin, hasReadHistory_ ? hashHistory() : 0,
                      std::vector(ranking.candidates.begin(), ranking.candidates.end())},
                     ranking.candidates.size_bytes());
  return ranking;
}

} // namespace tracelsp::resolve
