#include "index/resolve/result_builder.h"

#include "index/resolve/decode/log_prefix.h"
#include "index/resolve/match/value_extractor.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace tracelsp::resolve {
namespace {

/// Returns the innermost value of a `via` that holds `origin`, if its ends are literal text.
std::pair<std::optional<size_t>, std::optional<size_t>> findViaBounds(const LinePart &part,
                                                                      const LineMatch &origin) {
  const TextAnalysis &analysis = *part.analysis;
  std::optional<size_t> begin;
  std::optional<size_t> end;
  for (const Attachment &attachment : origin.attachments) {
    const LineMatch &via = analysis.matches[attachment.match];
    if (attachment.role != Attachment::Via)
      continue;
    if (via.core.end <= origin.core.begin)
      begin = std::max<size_t>(begin.value_or(0),
                               skipWhile(analysis.decoded.text, via.core.end, isSpace));
    for (const TextSpan value : via.values) {
      if (!value.contains(origin.core))
        continue;
      if (value.end > via.core.begin)
        begin = std::max<size_t>(begin.value_or(0), value.begin);
      if (value.begin < via.core.end)
        end = std::min<size_t>(end.value_or(notFound), value.end);
    }
  }
  const auto unmask = [&](size_t offset) -> size_t { return part.numbers.toOriginal(offset); };
  return {begin.transform(unmask), end.transform(unmask)};
}

/// Returns the end of the placeholders that `match` starts with, and of the whitespace between
/// them.
size_t findLiteralBegin(const PatternMatch &match, std::string_view text) {
  size_t index = 0;
  while (index + 1 < match.values.size() &&
         skipWhile(text, match.values[index].end, isSpace) >= match.values[index + 1].begin)
    ++index;
  return match.values[index].end;
}

size_t findPieceEnd(const LinePiece &piece, const LinePiece &next, std::string_view text) {
  if (next.line.startsWithAny() && !piece.line.endsWithAny())
    return piece.match.earliestEnd;
  const size_t nextBegin = next.match.core.begin;
  const size_t indent =
      std::min(nextBegin - skipBackWhile(text, nextBegin, isSpace), next.line.getIndent().size());
  return std::max<size_t>(nextBegin - indent, piece.match.earliestEnd);
}

void addVia(const TextAnalysis &analysis, const LineMatch &origin, Match &match) {
  llvm::SmallVector<const LineMatch *, 2> wrappers;
  for (const Attachment &attachment : origin.attachments)
    if (attachment.role == Attachment::Via)
      wrappers.push_back(&analysis.matches[attachment.match]);
  const auto getDistance = [&](const LineMatch *wrapper) {
    const uint32_t before = origin.core.begin - std::min(origin.core.begin, wrapper->core.begin);
    return before + (std::max(origin.core.end, wrapper->core.end) - origin.core.end);
  };
  std::ranges::stable_sort(wrappers, {}, getDistance);
  for (const LineMatch *wrapper : wrappers)
    if (const Statement *statement = findRelatedStatement(*wrapper->group, match.message))
      match.via.push_back(statement->message);
}

/// Sets `from` on each value that an attached match starts or fills.
void addValueSources(const LinePart &part, const LineMatch &origin, std::span<const TextSpan> spans,
                     Match &match) {
  for (const Attachment &attachment : origin.attachments) {
    if (attachment.role != Attachment::Value)
      continue;
    const LineMatch &source = part.analysis->matches[attachment.match];
    const TextSpan core = part.numbers.toOriginal(source.core);
    for (size_t index = 0; index < spans.size(); ++index) {
      const bool startsValue =
          source.line.startsWithAny() ||
          skipWhile(part.decoded.text, spans[index].begin, isSpace) >= core.begin;
      if (spans[index].contains(core) && startsValue && !match.values[index].from)
        if (const Statement *statement = findRelatedStatement(*source.group, match.message);
            statement != nullptr && !statement->isData)
          match.values[index].from = statement->message;
    }
  }
}

} // namespace

PrintedExtent findPrintedExtent(const LinePart &part, const LineMatch &origin,
                                const LinePieces &pieces, LogAffixes &affixes) {
  const std::string_view text = part.decoded.text;
  const auto [viaBegin, viaEnd] = findViaBounds(part, origin);
  const PatternMatch &first = pieces.front().match;
  const size_t coreBegin = origin.hidesStart() ? findLiteralBegin(first, text) : first.core.begin;
  PrintedExtent extent{.end = text.size()};
  if (!origin.hidesStart()) {
    const std::string_view pattern = origin.line.getText();
    const size_t spaceCount = coreBegin - skipBackWhile(text, coreBegin, isSpace);
    extent.begin = coreBegin - std::min(spaceCount, origin.line.getIndent().size());
    extent.isBeginKnown = coreBegin - spaceCount <= part.decoded.contentBegin ||
                          hasWord(pattern.substr(0, pattern.find(marker::any)));
  } else if (viaBegin) {
    extent.begin = std::min(*viaBegin, coreBegin);
  } else if (const size_t contentBegin = std::min<size_t>(part.decoded.contentBegin, coreBegin);
             skipBackWhile(text, coreBegin, isNotSpace) <= contentBegin) {
    extent.begin = contentBegin;
  } else {
    const size_t guessed = std::max(guessPrefixEnd(text, coreBegin), contentBegin);
    const std::optional<size_t> learned = affixes.findPrefixEnd(coreBegin);
    extent.isBeginKnown = learned >= guessed;
    extent.begin = extent.isBeginKnown ? *learned : guessed;
  }

  const LinePiece &last = pieces.back();
  if (viaEnd >= last.match.core.end) {
    extent.end = *viaEnd;
  } else if (last.line.endsWithAny() && !last.isApproximate) {
    if (const auto suffix = affixes.findSuffix(last.match.core.end)) {
      extent.end = suffix->isCommon ? suffix->begin : extent.end;
      extent.isEndKnown = suffix->isCommon;
    }
  }
  return extent;
}

void appendMatches(const LinePart &part, const LineMatch *origin, const LinePieces &pieces,
                   PrintedExtent extent, bool withValues, std::vector<Match> &matches) {
  const DecodedText &decoded = part.decoded;
  const std::string_view text = decoded.text;
  size_t begin = extent.begin;
  bool isBeginKnown = extent.isBeginKnown;
  for (const LinePiece &piece : pieces) {
    const LinePiece *next = &piece == &pieces.back() ? nullptr : &piece + 1;
    const size_t end = next == nullptr ? extent.end : findPieceEnd(piece, *next, text);
    const size_t printedEnd =
        piece.line.endsWithAny() ? end : std::min<size_t>(piece.match.core.end, end);
    Match &match = matches.emplace_back(piece.message, decoded.toLineOffset(begin),
                                        decoded.toLineOffset(std::max(printedEnd, begin)));
    const bool isOrigin = origin != nullptr && &piece == &pieces.front();
    if (isOrigin)
      addVia(*part.analysis, *origin, match);
    const bool nextHidesStart = next != nullptr && next->line.startsWithAny();
    if (withValues && !piece.isApproximate) {
      const size_t indent =
          std::min(skipWhile(text, begin, isSpace) - begin, piece.line.getIndent().size());
      llvm::SmallVector<TextSpan, 8> spans;
      extractValues(piece.message, piece.line,
                    {text.substr(0, end), begin + indent, isBeginKnown,
                     next == nullptr ? extent.isEndKnown : !nextHidesStart},
                    match.values, spans);
      if (origin != nullptr)
        addValueSources(part, *origin, spans, match);
    }
    begin = nextHidesStart ? piece.match.earliestEnd : end;
    isBeginKnown = !nextHidesStart || !piece.line.endsWithAny();
  }
}

} // namespace tracelsp::resolve
