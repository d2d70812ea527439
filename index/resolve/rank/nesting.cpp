#include "index/resolve/rank/nesting.h"

#include "index/resolve/rank/statement_features.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace tracelsp::resolve {
namespace {

/// Only this many of the best matches take part, which bounds the quadratic search.
constexpr size_t maxNestedMatchCount = 32;
/// A pattern with this many words says something by itself, whatever its values hold.
constexpr uint32_t sentenceWordCount = 3;

/// How strongly a match claims to be the origin, in ascending order.
enum class Precedence : uint8_t { Relay, Data, Label, Fragment, Logger, Output, Log, Referenced };

Precedence getPrecedence(const LineMatch &match) {
  const Statement &statement = match.getBestStatement();
  if (statement.isInLogger && (match.line.hasAny() || !isLogLevel(statement.level)))
    return match.wordCount < sentenceWordCount ? Precedence::Relay : Precedence::Logger;
  if (match.isReferenced || (statement.isAssertion && match.startCost == 0 && match.endCost == 0))
    return Precedence::Referenced;
  if (statement.isData)
    return Precedence::Data;
  if (statement.isStored() || statement.isInFormatter || statement.flow == LineFlow::Continues)
    return Precedence::Fragment;
  if (isLogLevel(statement.level))
    return Precedence::Log;
  return match.wordCount <= 1 ? Precedence::Label : Precedence::Output;
}

/// Returns true if `match` is no relay of `inner`, which one of its values holds. It is then a
/// sentence, or starts with a word and lists values, or `inner` is a name among several values.
bool isSelfContained(const LineMatch &match, const LineMatch &inner) {
  const bool listsValues = match.wordCount > 0 && !match.hidesStart() &&
                           match.values.size() >= sentenceWordCount &&
                           !match.getBestStatement().isInLogger;
  const bool holdsName =
      match.values.size() > 1 && llvm::all_of(inner.line.getText(), isIdentifierByte);
  return match.wordCount >= sentenceWordCount || listsValues || holdsName;
}

bool isOpenBefore(const LineMatch &left, const LineMatch &right) {
  return !left.isApproximate && leavesLineOpen(left.getBestStatement().flow, left.line) &&
         left.core.end <= right.core.begin;
}

/// Returns true if `first` is the origin of a parse that has both. `first` starts before `second`.
bool isOriginBefore(const LineMatch &first, const LineMatch &second) {
  const Precedence firstPrecedence = getPrecedence(first);
  const Precedence secondPrecedence = getPrecedence(second);
  const bool firstHolds = first.holdsInValue(second.core);
  // Plain output that only introduces a much longer message is that message's wrapper.
  const bool isIntroduction =
      firstPrecedence <= Precedence::Output && secondPrecedence >= firstPrecedence &&
      second.information > 2 * first.information && !second.hasUnexplainedEnd();
  if (firstHolds && isIntroduction && secondPrecedence > Precedence::Fragment)
    return false;
  if (firstHolds && isSelfContained(first, second) && firstPrecedence >= Precedence::Output &&
      secondPrecedence != Precedence::Referenced)
    return true;
  if (firstPrecedence != secondPrecedence)
    return firstPrecedence > secondPrecedence;
  if (second.holdsInValue(first.core))
    return second.wordCount < sentenceWordCount || first.information > second.information;
  // A relay passes on a whole message, which then starts one of its values.
  const auto isStartedBySecond = [&](TextSpan value) {
    return value.contains(second.core) && (second.hidesStart() || !second.hasUnexplainedStart() ||
                                           value.begin == second.core.begin);
  };
  return firstPrecedence == Precedence::Fragment || llvm::none_of(first.values, isStartedBySecond);
}

/// Returns true if `wrapper` is the statement in the function that `caller` calls. The caller's
/// pattern then includes the wrapper's text.
bool isWrapperOf(const LineMatch &wrapper, const LineMatch &caller) {
  const Statement &statement = wrapper.getBestStatement();
  return statement.function != 0 && statement.function == caller.getBestStatement().callee &&
         wrapper.line.hasAny() && wrapper.core.overlaps(caller.core) &&
         wrapper.information < caller.information;
}

bool takesPrecedence(const LineMatch &origin, const LineMatch &other) {
  if (isWrapperOf(origin, other) || isWrapperOf(other, origin))
    return isWrapperOf(other, origin);
  return origin.core.begin < other.core.begin ? isOriginBefore(origin, other)
                                              : !isOriginBefore(other, origin);
}

bool isAdjacent(std::string_view text, size_t leftEnd, size_t rightBegin) {
  return skipWhile(text, leftEnd, isSpace) >= rightBegin;
}

/// An attachment, and which costs of the origin it explains.
struct Relation {
  Attachment attachment;
  bool explainsStart = false;
  bool explainsEnd = false;
};

/// `score` is the score of `other` before any attachment.
std::optional<Relation> findRelation(const LineMatch &origin, const LineMatch &other, Bits score,
                                     const Weights &weights, std::string_view text) {
  if (isWrapperOf(other, origin))
    return Relation{{0, Attachment::Via, weights[Weight::ExactMargin]}};
  const Statement &statement = other.getBestStatement();
  const auto holder =
      llvm::find_if(other.values, [&](TextSpan value) { return value.contains(origin.core); });
  const bool isHeld = holder != other.values.end();
  if (origin.holdsInValue(other.core) && !(isHeld && !statement.isStored())) {
    // A value is expected to be stored text, so that prior does not count in full.
    const Bits prior =
        std::max(statement.prior, weights[Weight::PrintLevel] + weights[Weight::StoredText]);
    return Relation{{0, Attachment::Value, score + other.startCost + other.endCost + prior}};
  }
  if (isHeld)
    return Relation{
        {0, Attachment::Via, score + other.valueCost + statement.prior},
        holder->end > other.core.begin && isAdjacent(text, holder->begin, origin.core.begin),
        isAdjacent(text, origin.core.end, holder->end) && holder->begin < other.core.end};
  if (isOpenBefore(other, origin) && isAdjacent(text, other.core.end, origin.core.begin))
    return Relation{{0, Attachment::Via, score + other.endCost + statement.prior}, true, false};
  // A logger may append stored text, such as a position, to a record.
  const bool isAppended = statement.isStored() && !other.line.getIndent().empty() &&
                          origin.core.end <= other.core.begin;
  // `NextStatementText` scores a further message of the origin's own statement.
  const bool isReport = isErrorReport(statement.flow, statement.level);
  if ((isOpenBefore(origin, other) || isAppended) && !isReport &&
      mayJoinLine(statement.flow, other.line)) {
    const bool isNext = isAdjacent(text, origin.core.end, other.core.begin);
    return Relation{
        {0, Attachment::NextPiece, score + other.startCost + statement.prior}, false, isNext};
  }
  return std::nullopt;
}

} // namespace

void findEnclosures(const SourceReferences &references, TextAnalysis &analysis) {
  const auto holders = llvm::ArrayRef(analysis.matches).take_front(maxNestedMatchCount);
  for (LineMatch &match : analysis.matches) {
    match.enclosure = match.core;
    for (const LineMatch &holder : holders)
      if (holder.score.total > 0 && !holder.getBestStatement().isStored() &&
          !holder.getBestStatement().isInLogger && holder.holdsInValue(match.core))
        match.enclosure = {std::min(match.enclosure.begin, holder.core.begin),
                           std::max(match.enclosure.end, holder.core.end)};
    const TextSpan span = analysis.decoded.toLineSpan(match.enclosure);
    match.isReferenced =
        analysis.matches.size() > 1 && references.hasFile() &&
        llvm::any_of(
            llvm::ArrayRef(match.group->statements).take_front(StatementGroup::maxDefaultCount),
            [&](const Statement &statement) {
              return hasFileReference(statement, references, span);
            });
  }
}

void attachNestedMatches(const Weights &weights, TextAnalysis &analysis) {
  std::vector<LineMatch> &matches = analysis.matches;
  if (matches.size() < 2)
    return;
  // The matches are in descending order of information, with the approximate ones last.
  const size_t count = std::min(matches.size(), maxNestedMatchCount);
  llvm::SmallVector<llvm::SmallVector<Relation, 1>, 8> relations(count);
  for (size_t originIndex = 0; originIndex < count; ++originIndex) {
    const LineMatch &origin = matches[originIndex];
    for (uint32_t index = 0; index < count; ++index) {
      const LineMatch &other = matches[index];
      if (index == originIndex)
        continue;
      std::optional<Relation> relation =
          findRelation(origin, other, other.score.total, weights, analysis.decoded.text);
      if (!relation || !takesPrecedence(origin, other))
        continue;
      const Bits refund = (relation->explainsStart ? origin.startCost : 0) +
                          (relation->explainsEnd ? origin.endCost : 0);
      relation->attachment.match = index;
      // A match that is there by chance explains nothing.
      if (relation->attachment.score + std::min(refund, weights[Weight::ExactMargin]) > 0)
        relations[originIndex].push_back(*relation);
    }
  }

  for (size_t originIndex = 0; originIndex < count; ++originIndex) {
    LineMatch &origin = matches[originIndex];
    std::ranges::stable_sort(relations[originIndex], std::greater(),
                             [](const Relation &relation) { return relation.attachment.score; });
    for (const Relation &relation : relations[originIndex]) {
      const LineMatch &other = matches[relation.attachment.match];
      const bool conflicts = llvm::any_of(origin.attachments, [&](const Attachment &earlier) {
        const LineMatch &attached = matches[earlier.match];
        return attached.core.overlaps(other.core) && !attached.holdsInValue(other.core) &&
               !other.holdsInValue(attached.core);
      });
      if (conflicts)
        continue;
      const Bits refund =
          (relation.explainsStart ? std::exchange(origin.startCost, 0) : 0) +
          (relation.explainsEnd ? std::exchange(origin.endCost, 0) : 0) +
          (relation.attachment.role == Attachment::Value ? std::exchange(origin.valueCost, 0) : 0);
      if (relation.attachment.score + refund <= 0)
        continue;
      origin.attachments.push_back(relation.attachment);
      origin.score.add(weights, Weight::NestedText, relation.attachment.score);
      origin.score.add(weights, Weight::ExplainedBoundary, refund);
    }
  }
}

void addTextInValues(const Weights &weights, TextAnalysis &analysis) {
  if (analysis.matches.size() < 2)
    return;
  const LineMatch &best = *std::ranges::max_element(
      analysis.matches, {}, [](const LineMatch &match) { return match.score.total; });
  // The context refunds the cost of a log prefix, which a leading placeholder does not have.
  const auto getTotal = [](const LineMatch &match) { return match.score.total + match.startCost; };
  const Bits cost = weights[Weight::TextInValueCost];
  for (LineMatch &general : analysis.matches)
    if (&general != &best && !best.isApproximate && general.information > best.information / 2 &&
        !general.values.empty() && general.core.overlaps(best.core) &&
        !general.hasUnexplainedStart() && !general.hasUnexplainedEnd() &&
        !general.holdsInValue(best.core) && !best.holdsInValue(general.core) &&
        isLogLevel(general.getBestStatement().level) && !isWrapperOf(general, best) &&
        getTotal(general) < getTotal(best) - cost) {
      if (general.hidesStart())
        general.startMatch = &best - analysis.matches.data();
      const Bits startCost = general.hidesStart() ? best.startCost : general.startCost;
      general.score.add(weights, Weight::TextInValue,
                        getTotal(best) - cost - startCost - general.score.total);
    }
}

} // namespace tracelsp::resolve
