#include "index/resolve/rank/statement_features.h"

#include "index/resolve/decode/log_prefix.h"
#include "index/support/string_search.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace tracelsp::resolve {
namespace {

/// The best of several mutually exclusive features.
class BestFeature {
public:
  explicit BestFeature(const Weights &weights) : weights_(weights) {}

  void offer(Weight feature) {
    if (!std::exchange(hasFeature_, true) || weights_[feature] > weights_[feature_])
      feature_ = feature;
  }
  void addTo(Score &score) const { score.add(weights_, feature_, hasFeature_); }

private:
  const Weights &weights_;
  Weight feature_ = {};
  bool hasFeature_ = false;
};

/// Returns 0 for equal levels, 1 for different ones and 0.5 for those that loggers often merge.
Bits measureLevelMismatch(Level named, Level actual) {
  if (!isLogLevel(actual) || named == actual)
    return 0;
  const bool isAdjacent = (named >= Level::Error && actual >= Level::Error) ||
                          (named <= Level::Debug && actual <= Level::Debug);
  return isAdjacent ? 0.5 : 1;
}

/// The number may be stale, but code seldom moves far.
void addLineNumberFeatures(const Message &message, uint32_t line, const Weights &weights,
                           Score &score) {
  constexpr Bits halfWeightDistance = 32;
  const Range range = message.getRange();
  const uint32_t distance =
      line < range.start.line ? range.start.line - line : line - std::min(line, range.end.line);
  if (distance == 0)
    score.add(weights, Weight::LineReference);
  else
    score.add(weights, Weight::NearLineReference, 1 / (1 + distance / halfWeightDistance));
}

/// Returns the score of the following statements of the function that explain the text after
/// `match`, beyond what `match` already has from its attachments.
Bits scoreNextStatements(const Statement &statement, const LineMatch &match,
                         const TextAnalysis &analysis, const Weights &weights) {
  constexpr size_t maxStatementGap = 12;
  constexpr unsigned maxPieceCount = 4;
  const IndexedFile &file = statement.message.getFile();
  const LineMatch *last = &match;
  size_t lastIndex = statement.message.getIndex();
  Bits total = 0;
  for (unsigned pieceCount = 0; pieceCount < maxPieceCount && !last->line.isTerminated();
       ++pieceCount) {
    const LineMatch *best = nullptr;
    size_t bestIndex = 0;
    Bits bestScore = 0;
    const size_t end = std::min(file.getMessages().size(), lastIndex + 1 + maxStatementGap);
    // The format beside a constant's text is indexed before that text.
    const bool hasFormatBefore = pieceCount == 0 && lastIndex > 0 &&
                                 isSameStatement(Message(file, lastIndex - 1), statement.message);
    for (size_t index = hasFormatBefore ? lastIndex - 1 : lastIndex + 1; index < end;
         index += index + 1 == lastIndex ? 2 : 1) {
      const Message next(file, index);
      if (!isSameFunction(next, statement.message))
        break;
      if (isErrorReport(next.getFlow(), next.getLevel()) &&
          !isSameStatement(next, statement.message))
        continue;
      for (const LineMatch &piece : analysis.matches) {
        if (piece.core.begin < last->earliestEnd || piece.isApproximate ||
            piece.line.pattern != next.getPattern() || !mayJoinLine(next.getFlow(), piece.line))
          continue;
        const Bits score =
            piece.information -
            weights[Weight::StatementGapCost] *
                std::log2(static_cast<Bits>(std::max(index, lastIndex + 1) - lastIndex));
        if (score > bestScore)
          std::tie(best, bestIndex, bestScore) = std::tuple(&piece, index, score);
      }
    }
    if (best == nullptr)
      break;
    total += bestScore;
    for (const Attachment &attachment : match.attachments)
      if (analysis.matches[attachment.match].core.overlaps(best->core))
        total -= std::clamp<Bits>(attachment.score, 0, bestScore);
    last = best;
    lastIndex = std::max(lastIndex, bestIndex);
  }
  return std::max<Bits>(total, 0);
}

void addFlowFeatures(const Statement &statement, const LineMatch &match,
                     const TextAnalysis &analysis, const Weights &weights, Score &score) {
  if (statement.isStored())
    score.add(weights, Weight::StoredAfterWords,
              match.startCost > 0 && match.start.wordPairCount > 0);
  if (!leavesLineOpen(statement.flow, match.line))
    return;
  if (analysis.matches.size() > 1 &&
      skipWhile(analysis.decoded.text, match.earliestEnd, isSpace) < analysis.decoded.text.size())
    score.add(weights, Weight::NextStatementText,
              scoreNextStatements(statement, match, analysis, weights));
  if (statement.isStored())
    return;
  // Whatever runs next may print the rest of the line.
  score.add(weights, Weight::ExplainedBoundary,
            std::max<Bits>(match.endCost + weights[Weight::EndDelimiter], 0));
  score.add(weights, Weight::UnendedLine,
            match.end.kind == Boundary::LineEdge && !match.line.endsWithAny());
}

/// Returns true if `name` has `word`, and not as its opposite: `unmount` does not have `mount`.
bool containsWord(llvm::StringRef name, llvm::StringRef word) {
  const size_t offset = name.find_insensitive(word);
  if (offset == llvm::StringRef::npos)
    return false;
  llvm::StringRef before = name.take_front(offset);
  return !before.consume_back_insensitive("un") ||
         (!before.empty() && isAsciiLetter(before.back()));
}

} // namespace

void addReferenceFeatures(const Statement &statement, const SourceReferences &references,
                          TextSpan core, const Weights &weights, Score &score) {
  using enum Weight;
  if (!references.hasLevel() && !references.mayContain(statement.function) &&
      !references.mayContain(statement.stem) && !references.mayContain(statement.directoryName) &&
      !references.mayContain(statement.category))
    return;
  BestFeature function(weights);
  BestFeature file(weights);
  const SourceReference *lastLevel = nullptr;
  uint32_t line = 0;
  for (const SourceReference &reference : references.getAll()) {
    const bool isBefore = reference.span.end <= core.begin;
    if (!isBefore && reference.span.begin < core.end)
      continue;
    if (reference.level && !reference.isFile) {
      lastLevel = isBefore ? &reference : lastLevel;
      continue;
    }
    if (reference.hash == statement.function && !reference.isFile &&
        (reference.isIdentifier || isBefore))
      function.offer(reference.isIdentifier ? FunctionReference : FunctionWord);
    if (reference.hash == statement.stem && reference.isFile) {
      file.offer(FileReference);
      line = line != 0 ? line : reference.line;
    } else if (isBefore &&
               (reference.hash == statement.stem || reference.hash == statement.category)) {
      const bool isDirectlyBefore = reference.span.end + 2 >= core.begin;
      file.offer(isDirectlyBefore || reference.isIdentifier ? ModuleReference : ModuleWord);
    } else if (isBefore && reference.hash == statement.directoryName) {
      file.offer(DirectoryWord);
    }
  }
  function.addTo(score);
  file.addTo(score);
  if (line != 0)
    addLineNumberFeatures(statement.message, line, weights, score);
  if (lastLevel != nullptr && lastLevel->hash == statement.callee)
    score.add(weights, LevelIsCallee);
  else if (lastLevel != nullptr)
    score.add(weights, LevelMismatch, measureLevelMismatch(*lastLevel->level, statement.level));
}

bool hasFileReference(const Statement &statement, const SourceReferences &references,
                      TextSpan core) {
  return references.mayContain(statement.stem) &&
         llvm::any_of(references.getAll(), [&](const SourceReference &reference) {
           return reference.line != 0 && reference.hash == statement.stem &&
                  !reference.span.overlaps(core);
         });
}

Candidate makeCandidate(const Statement &statement, uint32_t matchIndex,
                        const TextAnalysis &analysis, const SourceReferences &references,
                        const Weights &weights, llvm::BumpPtrAllocator &arena) {
  const LineMatch &match = analysis.matches[matchIndex];
  Candidate candidate{&statement, matchIndex, cloneScore(match.score, arena)};
  if (candidate.score.contributions != nullptr) {
    Score prior{.contributions = candidate.score.contributions};
    addPriorFeatures(statement, weights, prior);
  }
  candidate.score.total += statement.prior;
  // Its pattern is also that of a message, or the match would have been removed.
  if (statement.isAssertion && !references.hasAssertionWord())
    candidate.score.add(weights, Weight::UnreportedAssertion);
  if (!match.isApproximate)
    addFlowFeatures(statement, match, analysis, weights, candidate.score);
  addReferenceFeatures(statement, references, analysis.decoded.toLineSpan(match.enclosure), weights,
                       candidate.score);
  return candidate;
}

Bits measureNameSimilarity(std::string_view text, const Message &message) {
  constexpr size_t maxTextBytes = 96;
  const llvm::StringRef function = getLastComponent(message.getFunction(), ':');
  const llvm::StringRef file = getFileName(message.getPath());
  Bits similarity = 0;
  forEachWord(text.substr(0, maxTextBytes), [&](const Word &word) {
    const std::string_view letters = TextSpan(word.begin, word.end).in(text);
    if (letters.size() >= 3 && containsWord(function, letters))
      similarity += letters.size() > 3 ? 1.25F : 0.75F;
    if (letters.size() >= 4 && containsWord(file, letters))
      similarity += 0.5F;
  });
  return std::min<Bits>(similarity, 2);
}

bool hasPathTag(std::string_view prefix, const Message &message) {
  constexpr size_t maxPrefixBytes = 128;
  const std::string_view file = getFileName(message.getPath());
  const llvm::StringRef directory = llvm::StringRef(message.getPath()).drop_back(file.size());
  const llvm::StringRef stem = file.substr(0, file.rfind('.'));
  prefix.remove_prefix(prefix.size() - std::min(prefix.size(), maxPrefixBytes));
  for (size_t offset = 0; offset < prefix.size(); ++offset) {
    const llvm::StringRef tag =
        TextSpan(offset, skipWhile(prefix, offset, isIdentifierByte)).in(prefix);
    if (tag.size() >= 3 && isAsciiLetter(tag[0]) &&
        ((tag.size() < stem.size() && stem.ends_with_insensitive(tag)) ||
         llvm::is_contained(llvm::split(directory, '/'), tag.split('_').first)) &&
        !parseLevelWord(tag))
      return true;
    offset += tag.size();
  }
  return false;
}

} // namespace tracelsp::resolve
