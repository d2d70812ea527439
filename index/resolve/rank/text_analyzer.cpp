#include "index/resolve/rank/text_analyzer.h"

#include "index/resolve/rank/field_features.h"
#include "index/resolve/rank/logger_features.h"
#include "index/resolve/rank/nesting.h"
#include "index/resolve/rank/ranker.h"
#include "index/resolve/rank/statement_features.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <utility>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxNumberedLineCacheBytes = size_t{8} << 20;
constexpr size_t maxAnalysisCacheBytes = size_t{96} << 20;

uint64_t hashText(std::string_view text) {
  return llvm::xxh3_64bits(llvm::StringRef(text));
}

size_t getByteCount(const TextAnalysis &analysis) {
  return sizeof(analysis) + analysis.textStorage.capacity() + analysis.arena.getTotalMemory() +
         analysis.offsetStorage.capacity() * sizeof(uint32_t) +
         analysis.references.getAll().size_bytes() +
         analysis.matches.capacity() * sizeof(LineMatch) +
         analysis.candidates.capacity() * sizeof(Candidate);
}

/// Orders close candidates by the words that the prefix and the values share with their names.
void addNameSimilarity(const Weights &weights, TextAnalysis &analysis) {
  constexpr size_t maxCloseCount = 32;
  const Bits minScore = getBestTotal(analysis.candidates) - weights[Weight::ExactMargin];
  const auto isClose = [&](const Candidate &candidate) { return candidate.score.total > minScore; };
  const size_t closeCount = llvm::count_if(analysis.candidates, isClose);
  if (closeCount < 2 || closeCount > maxCloseCount)
    return;
  for (Candidate &candidate : analysis.candidates) {
    if (!isClose(candidate))
      continue;
    const LineMatch &match = analysis.getMatch(candidate);
    const Message &message = candidate.statement->message;
    candidate.score.add(
        weights, Weight::PathTag,
        hasPathTag(analysis.line.substr(0, analysis.decoded.toLineOffset(match.core.begin)),
                   message));
    for (const TextSpan value : match.values)
      if (value.begin >= match.core.begin)
        candidate.score.add(weights, Weight::NameSimilarity,
                            measureNameSimilarity(value.in(analysis.decoded.text), message));
  }
}

} // namespace

TextAnalyzer::TextAnalyzer(const Snapshot &snapshot, const Weights &weights, bool explain)
    : weights_(weights), statistics_(snapshot), finder_(snapshot, weights, statistics_, explain),
      numberFinder_(snapshot), numberedLines_(maxNumberedLineCacheBytes),
      analyses_(maxAnalysisCacheBytes) {}

void TextAnalyzer::addCandidates(TextAnalysis &analysis) {
  Bits bestScore = 0;
  // A test's expected output has the values too, so it outscores the statement that it tests.
  for (const LineMatch &match : analysis.matches)
    if (const Statement &statement = match.getBestStatement();
        !(statement.isData && statement.isTest))
      bestScore = std::max(bestScore, match.score.total + statement.prior);
  for (uint32_t index = 0; index < analysis.matches.size(); ++index) {
    const LineMatch &match = analysis.matches[index];
    const bool isOpen = leavesLineOpen(match.getBestStatement().flow, match.line);
    // The context may refund the boundary costs, and a later statement may complete an open line.
    const Bits refund =
        (match.hasUnexplainedStart() ? 0 : match.startCost) + (isOpen ? match.endCost : 0);
    const Bits minScore = isOpen && !match.hasUnexplainedStart() ? 0 : bestScore;
    if (match.score.total + refund <
        std::max(minScore - weights_[Weight::CandidateRange], -weights_[Weight::OfferRange]))
      continue;
    const auto add = [&](const Statement &statement) {
      analysis.candidates.push_back(
          makeCandidate(statement, index, analysis, analysis.references, weights_, analysis.arena));
    };
    const std::span<const Statement> statements = match.group->statements;
    llvm::for_each(statements.first(std::min(statements.size(), StatementGroup::maxDefaultCount)),
                   add);
    if (!match.group->overflowByName.empty())
      for (const SourceReference &reference : analysis.references.getAll())
        if (reference.isFile || reference.isIdentifier)
          match.group->forEachOverflowStatement(reference.hash, add);
  }
  addFieldFeatures(weights_, analysis);
  addLoggerFeatures(weights_, analysis);
  if (analysis.candidates.size() < 2)
    return;
  addNameSimilarity(weights_, analysis);
  std::iter_swap(analysis.candidates.begin(),
                 std::ranges::min_element(analysis.candidates, CandidateOrder{analysis, weights_}));
}

void TextAnalyzer::analyzeText(TextAnalysis &analysis) {
  analysis.matches.clear();
  analysis.candidates.clear();
  analysis.arena.Reset();
  finder_.findExactMatches(analysis, analysis.arena);
  finder_.findApproximateMatches(analysis, analysis.arena);
  analysis.references.parse(analysis.matches.empty() ? std::string_view() : analysis.line);
  // A condition such as `size` or `ptr` is everywhere, so an assertion must be reported as one.
  if (!analysis.references.hasAssertionWord())
    std::erase_if(analysis.matches,
                  [](const LineMatch &match) { return match.getBestStatement().isAssertion; });
  removeMatchesInFields(analysis);
  findEnclosures(analysis.references, analysis);
  attachNestedMatches(weights_, analysis);
  addTextInValues(weights_, analysis);
  addCandidates(analysis);
}

void TextAnalyzer::setLine(std::string_view line) {
  line_ = line;
  maskedLineHash_ = 0;
}

/// Fills `maskedLine_` and `lineNumbers_`, and returns the hash of the former.
uint64_t TextAnalyzer::maskLine() {
  if (maskedLineHash_ == 0) {
    lineNumbers_.maskNumbers(line_, nullptr, maskedLine_);
    maskedLineHash_ = hashText(maskedLine_) | 1;
  }
  return maskedLineHash_;
}

/// Fills `maskedText_` and `part.numbers`. Returns a hash of the former and its content offset.
uint64_t TextAnalyzer::maskText(LinePart &part) {
  part.numbers.maskNumbers(part.decoded.text, nullptr, maskedText_);
  const uint32_t contentBegin = part.numbers.toMasked(part.decoded.contentBegin);
  const uint64_t hash = extendHash(hashText(maskedText_), contentBegin);
  if (part.numbers.isIdentity())
    return hash;
  NumberedLines found;
  const NumberedLines *lines = numberedLines_.find(hash);
  if (lines == nullptr) {
    found = numberFinder_.findLines(std::string_view(maskedText_).substr(contentBegin));
    lines = &found;
    if (numberedLines_.admit(hash))
      numberedLines_.insert(hash, found, found.lines.capacity_in_bytes());
  }
  // The numbers of a timestamp or a collector's header are never kept.
  const std::string_view content = part.decoded.text.substr(part.decoded.contentBegin);
  KeptNumbers kept = lines->findKeptNumbers(content);
  if (part.numbers.hasMaskedLetters(part.decoded.text))
    numberFinder_.addKeyNumbers(content, kept);
  if (kept.isEmpty())
    return hash;
  const auto isKept = [&](std::string_view number) {
    return number.data() >= content.data() && kept.contains(number);
  };
  part.numbers.maskNumbers(part.decoded.text, isKept, maskedText_);
  return extendHash(hashText(maskedText_), contentBegin);
}

void TextAnalyzer::storeMaskedText(const LinePart &part, bool isWholeLine,
                                   TextAnalysis &analysis) const {
  analysis.textStorage = maskedText_;
  analysis.offsetStorage.clear();
  if (!isWholeLine) {
    analysis.textStorage += maskedLine_;
    for (uint32_t offset = 0; offset <= maskedText_.size(); ++offset)
      analysis.offsetStorage.push_back(
          lineNumbers_.toMasked(part.decoded.toLineOffset(part.numbers.toOriginal(offset))));
  }
  const std::string_view stored = analysis.textStorage;
  analysis.decoded = {.text = stored.substr(0, maskedText_.size()),
                      .offsets = isWholeLine ? nullptr : analysis.offsetStorage.data(),
                      .contentBegin = part.numbers.toMasked(part.decoded.contentBegin)};
  analysis.line = stored.substr(isWholeLine ? 0 : maskedText_.size());
}

void TextAnalyzer::analyzePart(LinePart &part) {
  const std::string_view text = part.decoded.text;
  const bool isLong = std::max(text.size(), line_.size()) > longLineBytes;
  const bool isWholeLine = text.data() == line_.data() && text.size() == line_.size();
  uint64_t key = 0;
  if (isLong) {
    part.numbers.clear();
    key = extendHash(0, ++longTextCount_);
  } else {
    key = extendHash(maskText(part), keySeed_);

    if (!isWholeLine) {
      key = extendHash(key, maskLine());
      key = extendHash(key, lineNumbers_.toMasked(part.decoded.toLineOffset(0)));
    }
    if (const std::shared_ptr<TextAnalysis> *cached = analyses_.find(key)) {
      part.analysis = *cached;
      return;
    }
  }

  if (part.analysis.use_count() != 1)
    part.analysis = std::make_shared<TextAnalysis>();
  TextAnalysis &analysis = *part.analysis;
  analysis.key = key;
  if (isLong) {
    analysis.decoded = part.decoded;
    analysis.line = line_;
  } else {
    storeMaskedText(part, isWholeLine, analysis);
  }
  analyzeText(analysis);
  const bool isCached = !isLong && analyses_.admit(key);
  if (isCached) {
    analysis.matches.shrink_to_fit();
    analysis.candidates.shrink_to_fit();
  }
  analysis.evidence = collectEvidence(analysis, weights_);
  if (isCached)
    analyses_.insert(key, part.analysis, getByteCount(analysis));
}

void TextAnalyzer::trimCaches() {
  if (finder_.trimCaches()) {
    analyses_.clear();
    ++keySeed_;
  }
}

} // namespace tracelsp::resolve
