#include "index/resolve/resolver.h"

#include "index/resolve/decode/log_prefix.h"
#include "index/resolve/field_values.h"
#include "index/resolve/location_precedence.h"
#include "index/resolve/result_builder.h"
#include "index/resolve/sequence/context_ranker.h"
#include "index/resolve/sequence/continuation.h"
#include "index/resolve/sequence/list_items.h"
#include "index/resolve/sequence/wordless_line.h"

#include <array>

namespace tracelsp {

using namespace resolve;

namespace {

/// The number of lines that one value is followed for.
constexpr size_t maxContinuedLineCount = 448;
static_assert(maxContinuedLineCount + neighbourCount + historyCount <= resolveHistory);

std::vector<FeatureContribution> listFeatures(const Score &score) {
  std::vector<FeatureContribution> features;
  for (size_t index = 0; index < weightDefinitions.size(); ++index)
    if (const Bits contribution = (*score.contributions)[index]; contribution != 0)
      features.push_back({weightDefinitions[index].name, contribution});
  return features;
}

} // namespace

std::string_view getStatusName(Status status) {
  constexpr auto names = std::to_array<std::string_view>(
      {"exact", "ambiguous", "continuation", "approximate", "location", "none"});
  return names[static_cast<size_t>(status)];
}

/// Visits the lines in order, because each may continue the previous one.
class Resolver::Impl {
public:
  Impl(const Snapshot &snapshot, ResolveOptions options)
      : options_(options), weights_(options.weights != nullptr ? *options.weights : Weights()),
        analyzer_(snapshot, weights_, options.explain), window_(analyzer_),
        ranker_(window_, weights_, analyzer_.getStatistics()), locations_(snapshot) {}

  void resolve(std::span<const std::string_view> lines, size_t first, size_t count,
               llvm::function_ref<void(size_t, const ResolvedLine &)> consume) {
    window_.reset(lines);
    cursor_.reset();
    joinedLineCount_ = 0;
    for (size_t line = count > 0 ? findAnchor(first) : first; line < first + count; ++line) {
      resolveLine(line);
      if (line < first)
        continue;
      applyNamedLocation(window_.getSlot(line).analysis, lines, line, hasConfidentMatch_,
                         locations_, result_);
      consume(line, result_);
    }
  }

private:
  /// Returns true for a real match, which no guessed continuation beats.
  bool isConfident(const Ranking &ranking) const {
    return ranking.status <= Status::Ambiguous && ranking.margin >= weights_[Weight::ExactMargin] &&
           isLogLevel(ranking.candidates.front().statement->level);
  }

  bool isFragment(size_t line) const {
    return line > 0 && findContainerPayload(window_.getLine(line - 1), 'P');
  }

  /// Returns the nearest line at or before `line` whose result does not depend on the cursor.
  size_t findAnchor(size_t line) {
    const size_t earliest = line - std::min(line, maxContinuedLineCount + neighbourCount);
    for (; line > earliest; --line) {
      const LinePart &part = window_.getSlot(line).analysis.parts.front();
      if (const Ranking ranking = ranker_.rankPart(line, part);
          isConfident(ranking) &&
          part.analysis->getMatch(ranking.candidates.front()).line.isFirst() && !isFragment(line))
        break;
    }
    return line;
  }

  /// The text of a dump matches the print statements that built it, and much else by chance.
  bool isBetterThan(const Continuation &continuation, const Ranking &ranking) const {
    if (ranking.candidates.empty())
      return true;
    const Statement &best = *ranking.candidates.front().statement;
    const bool isMatch = ranking.status != Status::Approximate;
    if (isMatch && &best.message.getFile() == &continuation.piece.message.getFile())
      return false;
    // Outside C and C++, a value is formatted into a buffer, and no print statement is part of it.
    if (isMatch && best.isInModule && best.level == Level::Print && !best.isStored())
      return false;
    if (!isMatch || isLogLevel(best.level))
      return ranking.margin < weights_[Weight::CertainMargin];
    return continuation.kind == Continuation::OpenValue ||
           ranking.margin <
               weights_[best.isStored() ? Weight::CertainMargin : Weight::ConfidentMargin];
  }

  void resolveLine(size_t line) {
    const LineAnalysis &analysis = window_.getSlot(line).analysis;
    result_.status = Status::None;
    result_.matches.clear();
    hasConfidentMatch_ = false;
    if (joinedLineCount_ > 0) {
      --joinedLineCount_;
      if (isFragment(line) || !isConfident(ranker_.rankPart(line, analysis.parts.front()))) {
        addJoinedLine(analysis);
        return;
      }
    }
    for (const LinePart &part : analysis.parts)
      resolvePart(line, part);
    joinedLineCount_ = analysis.joinedLineCount;
  }

  void resolvePart(size_t line, const LinePart &part) {
    const Ranking ranking = ranker_.rankPart(line, part);
    if (isConfident(ranking)) {
      hasConfidentMatch_ = true;
      addRanked(line, part, ranking);
      return;
    }
    const std::optional<Continuation> continuation =
        cursor_ && cursor_->inferredLineCount < maxContinuedLineCount
            ? findContinuation(*cursor_, part.decoded)
            : std::nullopt;
    const bool continuesStatement =
        continuation && cursor_->precedes(continuation->piece.message, continuation->piece.line);
    if (!continuesStatement && ranking.candidates.empty() && addWordlessLine(line, part))
      return;
    if (continuation && isBetterThan(*continuation, ranking))
      addContinuation(part, *continuation);
    else if (!ranking.candidates.empty())
      addRanked(line, part, ranking);
    else if (cursor_ && (cursor_->isInValue ||
                         !trimSpace(part.decoded.text.substr(part.decoded.contentBegin)).empty() ||
                         ++cursor_->continuedLineCount > 2))
      cursor_.reset();
  }

  /// The status of a line is that of its first match.
  void setStatus(Status status) {
    if (result_.matches.empty())
      result_.status = status;
  }

  /// Appends the matches for `pieces_`, moves the cursor past them, and returns the first.
  Match &addPieces(const LinePart &part, const LineMatch *origin, PrintedExtent extent) {
    const size_t firstIndex = result_.matches.size();
    appendMatches(part, origin, pieces_, extent, options_.values, result_.matches);
    appendListItems(part.decoded, pieces_.back(), ranker_.getTransitionModel(), options_.values,
                    result_.matches);
    Match &first = result_.matches[firstIndex];
    first.startsHit = !cursor_ || !cursor_->precedes(first.message, pieces_.front().line);
    cursor_ = OutputCursor::makeAfter(pieces_.back(), part.decoded.text.substr(0, extent.end),
                                      extent.begin);
    return first;
  }

  void addRanked(size_t line, const LinePart &part, const Ranking &ranking) {
    const Candidate &best = ranking.candidates.front();
    const LineMatch &origin = part.analysis->getMatch(best);
    pieces_.assign(
        1, {best.statement->message, origin.line, part.unmaskMatch(origin), origin.isApproximate});
    appendLaterPieces(part, weights_, analyzer_.getStatistics(), pieces_);
    setStatus(ranking.status);
    affixes_.reset(window_, line, part.decoded);
    PrintedExtent extent = findPrintedExtent(part, origin, pieces_, affixes_);
    if (best.statement->hasFields)
      excludeFields(pieces_.back(), part.decoded.text, extent);
    Match &match = addPieces(part, &origin, extent);
    if (best.statement->hasFields && options_.values)
      appendFieldValues(window_.getLine(line), match);
    cursor_->status = ranking.status;
    match.alternatives.reserve(ranking.candidates.size() - 1);
    for (const Candidate &alternative : ranking.candidates.subspan(1))
      match.alternatives.push_back(alternative.statement->message);
    if (!options_.explain)
      return;
    match.features = listFeatures(best.score);
    for (const Candidate &alternative : ranking.candidates.subspan(1))
      match.alternativeFeatures.push_back(listFeatures(alternative.score));
  }

  void addContinuation(const LinePart &part, const Continuation &continuation) {
    const DecodedText &decoded = part.decoded;
    const LinePiece &piece = continuation.piece;
    if (continuation.kind != Continuation::Statement) {
      ++cursor_->continuedLineCount;
      ++cursor_->inferredLineCount;
      if (!result_.matches.empty())
        return;
      setStatus(Status::Continuation);
      result_.matches.push_back({piece.message, decoded.toLineOffset(continuation.prefixSize),
                                 decoded.getLineSpan().end, false});
      return;
    }
    const Status status =
        cursor_->precedes(piece.message, piece.line) ? cursor_->status : Status::Continuation;
    const size_t inferredLineCount = cursor_->inferredLineCount + 1;
    setStatus(hasWord(piece.line.getText()) ? status : Status::Continuation);
    pieces_.assign(1, piece);
    appendLaterPieces(part, weights_, analyzer_.getStatistics(), pieces_);
    addPieces(part, nullptr, {continuation.prefixSize, decoded.text.size()});
    cursor_->status = status;
    cursor_->inferredLineCount = inferredLineCount;
  }

  bool addWordlessLine(size_t line, const LinePart &part) {
    const std::optional<WordlessLine> found = matchWordlessLine(window_, line, part);
    if (!found)
      return false;
    setStatus(found->isExact ? Status::Exact : Status::Continuation);
    pieces_.assign(1, found->piece);
    addPieces(part, nullptr, {found->prefixSize, part.decoded.text.size()});
    return true;
  }

  /// Adds the result for a line whose text was matched as part of an earlier line.
  void addJoinedLine(const LineAnalysis &analysis) {
    if (!cursor_)
      return;
    const DecodedText &decoded = analysis.parts.front().decoded;
    setStatus(Status::Continuation);
    result_.matches.push_back({cursor_->message, decoded.toLineOffset(decoded.contentBegin),
                               decoded.getLineSpan().end, false});
  }

  ResolveOptions options_;
  Weights weights_;
  LineAnalyzer analyzer_;
  LogWindow window_;
  ContextRanker ranker_;
  LocationResolver locations_;

  std::optional<OutputCursor> cursor_;

  size_t joinedLineCount_ = 0; ///< The next lines that belong to an earlier one.
  LogAffixes affixes_;
  LinePieces pieces_;
  ResolvedLine result_;
  bool hasConfidentMatch_ = false; ///< In `result_`.
};

Resolver::Resolver(const Snapshot &snapshot, ResolveOptions options)
    : impl_(std::make_unique<Impl>(snapshot, options)) {}

Resolver::~Resolver() = default;

std::vector<ResolvedLine> Resolver::resolve(std::span<const std::string_view> lines) {
  std::vector<ResolvedLine> results;
  results.reserve(lines.size());
  resolve(lines, 0, lines.size(),
          [&](size_t, const ResolvedLine &result) { results.push_back(result); });
  return results;
}

void Resolver::resolve(std::span<const std::string_view> lines, size_t first, size_t count,
                       llvm::function_ref<void(size_t, const ResolvedLine &)> consume) {
  impl_->resolve(lines, first, count, consume);
}

} // namespace tracelsp
