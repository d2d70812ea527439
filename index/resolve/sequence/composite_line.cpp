#include "index/resolve/sequence/composite_line.h"

#include "index/support/string_search.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <cmath>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxLinePieceCount = 32;
constexpr size_t maxFollowingCount = 16;
/// Each attempt costs a pass over the rest of the line.
constexpr size_t maxRestBytes = size_t{1} << 16;

/// Selects the statement that most likely printed after `last`.
class NextPieceSelector {
public:
  NextPieceSelector(const LinePiece &last, std::string_view text, const Weights &weights,
                    TermStatistics &statistics)
      : last_(last), text_(text), weights_(weights), statistics_(statistics) {}

  /// `cost` is how unlikely the statement is to run next. If `mayLeaveGap`, a call between the two
  /// statements may have printed text.
  void offer(const Message &message, const PatternLine &line, Bits cost, bool mayLeaveGap) {
    if (line.getText().find_first_not_of(marker::any) == notFound)
      return;
    std::optional<PatternMatch> match = matchAfterLast(line);
    if (!match || match->core.size() == 0)
      return;
    const bool hasGap = skipWhile(text_, last_.match.earliestEnd, isSpace) < match->core.begin &&
                        !last_.line.endsWithAny() && !line.startsWithAny();
    const bool endsLine =
        line.endsWithAny() || skipWhile(text_, match->core.end, isSpace) == text_.size();
    if ((hasGap && !mayLeaveGap) ||
        (!endsLine && line.isTerminated() &&
         classifyEnd(text_, match->core.end).kind == Boundary::Sentence))
      return;
    Bits score = statistics_.getInformation(line.getText()) - cost -
                 weights_[Weight::PieceGapCost] * hasGap +
                 weights_[Weight::PieceEdgeBonus] * (endsLine + !line.getIndent().empty());
    for (const TextSpan choice : match->choices)
      score += statistics_.getInformation(choice.in(text_));
    if (score <= 0)
      return;
    // Of two likely pieces that do not overlap, the left one is next; the other is offered again.
    const Bits minScore = weights_[Weight::ExactMargin];
    const bool isBefore =
        best_ && match->earliestEnd <= best_->match.core.begin && !line.isTerminated();
    const bool isAfter =
        best_ && best_->match.earliestEnd <= match->core.begin && !best_->line.isTerminated();
    if (!best_ || (isBefore && score > minScore) ||
        (score > bestScore_ && !(isAfter && bestScore_ > minScore))) {
      best_ = {message, line, std::move(*match)};
      bestScore_ = score;
    }
  }

  void offerFollowingStatements() {
    const Message &last = last_.message;
    const size_t end =
        std::min(last.getFile().getMessages().size(), last.getIndex() + 1 + maxFollowingCount);
    for (size_t index = last.getIndex() + 1; index < end; ++index) {
      const Message message(last.getFile(), index);
      if (!isSameFunction(message, last))
        return;
      const PatternLine line = PatternLine::getAt(message.getPattern(), 0);
      const bool hasSameSink =
          (message.getFlow() == LineFlow::Stored) == (last.getFlow() == LineFlow::Stored) &&
          // A log statement that starts with a value after plain output prints that output's
          // buffer.
          !(line.startsWithAny() && isLogLevel(message.getLevel()) && !isLogLevel(last.getLevel()));
      if (mayJoinLine(message.getFlow(), line) && hasSameSink &&
          message.getLevel() != Level::Text && !isSameStatement(message, last))
        offer(message, line,
              weights_[Weight::PieceDistanceCost] *
                  std::log2(static_cast<Bits>(index - last.getIndex())),
              /*mayLeaveGap=*/true);
    }
  }

  /// A file has few statements that continue a line, and the last statement's helpers are among
  /// them.
  void offerContinuingStatements() {
    constexpr size_t maxDistance = 128;
    const IndexedFile &file = last_.message.getFile();
    const size_t own = last_.message.getIndex();
    for (size_t index = own - std::min(own, maxDistance);
         index < std::min(file.getMessages().size(), own + maxDistance); ++index)
      if (const Message message(file, index); message.getFlow() == LineFlow::Continues)
        offer(message, PatternLine::getAt(message.getPattern(), 0),
              weights_[Weight::PieceInFileCost],
              /*mayLeaveGap=*/false);
  }

  void offerMatches(const LinePart &part, size_t restBegin, bool isOpen) {
    const size_t maskedBegin = part.numbers.toMasked(restBegin);
    for (const LineMatch &match : part.analysis->matches) {
      if (match.isApproximate || match.core.begin < maskedBegin)
        continue;
      const Statement *statement = findRelatedStatement(*match.group, last_.message);
      if (statement == nullptr || statement->level == Level::Text ||
          !mayJoinLine(statement->flow, match.line))
        continue;
      const bool isStored = statement->flow == LineFlow::Stored;
      const bool isInFile = &statement->message.getFile() == &last_.message.getFile();
      const bool hasSameSink =
          isOpen ? !isStored || isInFile || last_.message.getFlow() == LineFlow::Stored
                 : isStored && !match.line.getIndent().empty();
      const bool isNext = statement->flow == LineFlow::Continues ||
                          (match.core.begin == maskedBegin && !last_.line.endsWithAny());

      if (hasSameSink && isNext)
        offer(statement->message, match.line,
              isInFile ? weights_[Weight::PieceInFileCost] : statistics_.getSelectionCost(),
              /*mayLeaveGap=*/false);
    }
  }

  std::optional<LinePiece> takeBest() { return std::move(best_); }

private:
  std::optional<PatternMatch> matchAfterLast(const PatternLine &line) {
    constexpr unsigned maxRetryCount = 64;
    std::optional<PatternMatch> match = matchPattern(line, text_, last_.match.earliestEnd);
    // After a value, the piece's own leading whitespace separates its text from the value's.
    while (match && !line.getIndent().empty() && !line.startsWithAny() && match->core.begin > 0 &&
           !isSpace(text_[match->core.begin - 1]) && ++retryCount_ < maxRetryCount)
      match = matchPattern(line, text_, match->core.begin + 1);
    return match;
  }

  const LinePiece &last_;
  std::string_view text_;
  const Weights &weights_;
  TermStatistics &statistics_;
  unsigned retryCount_ = 0;
  std::optional<LinePiece> best_;
  Bits bestScore_ = 0;
};

} // namespace

const Statement *findRelatedStatement(const StatementGroup &group, const Message &origin) {
  const auto statements =
      llvm::ArrayRef(group.statements).take_front(StatementGroup::maxDefaultCount);
  if (statements.size() == 1)
    return &statements.front();
  const auto getDistance = [&](const Statement *statement) {
    const size_t index = statement->message.getIndex();
    return std::max(index, origin.getIndex()) - std::min(index, origin.getIndex());
  };
  const NameHash directory = hashName(
      origin.getPath().substr(0, origin.getPath().size() - getFileName(origin.getPath()).size()));
  const Statement *inFile = nullptr;
  const Statement *inDirectory = nullptr;
  size_t inDirectoryCount = 0;
  for (const Statement &statement : statements) {
    if (&statement.message.getFile() == &origin.getFile() &&
        (inFile == nullptr || getDistance(&statement) < getDistance(inFile)))
      inFile = &statement;
    if (statement.directory == directory && inDirectoryCount++ == 0)
      inDirectory = &statement;
  }
  if (inFile != nullptr || inDirectoryCount == 1)
    return inFile != nullptr ? inFile : inDirectory;
  // The statements are sorted by prior, so a copy in a test or a generated file comes later.
  const Statement &second = statements[1];
  return second.isTest || second.isGenerated || second.isData ? &statements.front() : nullptr;
}

void appendLaterPieces(const LinePart &part, const Weights &weights, TermStatistics &statistics,
                       LinePieces &pieces) {
  const std::string_view text = part.decoded.text;
  while (pieces.size() < maxLinePieceCount) {
    const LinePiece &last = pieces.back();
    const LineFlow flow = last.message.getFlow();
    const bool isOpen = leavesLineOpen(flow, last.line);
    const size_t restBegin =
        skipWhile(text, isOpen ? last.match.earliestEnd : last.match.core.end, isSpace);
    if (last.isApproximate || restBegin == text.size() || text.size() - restBegin > maxRestBytes ||
        (!isOpen && last.line.endsWithAny()))
      return;
    NextPieceSelector selector(last, text, weights, statistics);
    if (isOpen)
      selector.offerFollowingStatements();
    if (isOpen && (flow == LineFlow::Starts || flow == LineFlow::Continues))
      selector.offerContinuingStatements();
    selector.offerMatches(part, restBegin, isOpen);
    std::optional<LinePiece> next = selector.takeBest();
    if (!next)
      return;
    pieces.push_back(std::move(*next));
  }
}

} // namespace tracelsp::resolve
