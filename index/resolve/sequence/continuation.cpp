#include "index/resolve/sequence/continuation.h"

#include "index/resolve/decode/log_prefix.h"
#include "index/resolve/match/value_extractor.h"

#include <algorithm>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxStatementsAhead = 3;
constexpr size_t maxStatementsBehind = 16;
constexpr size_t maxCursorPrefixBytes = 256;

bool isIncomplete(std::string_view value) {
  value = trimSpace(value);
  return value.empty() || isOneOf(value.back(), "{([,:\\");
}

/// Returns true if `line` ends by streaming an object, which may print any number of lines.
bool streamsObject(const Message &message, const PatternLine &line) {
  return message.getFlow() == LineFlow::Open && line.endsWithAny() &&
         getPlaceholderSources(message, line).back().spec.empty();
}

/// Whitespace alone is weak evidence, so a bare value is accepted only from a statement that
/// streams an object.
bool isDistinctive(const LinePiece &piece, bool isNextStatement) {
  if (piece.line.getText().find_first_not_of(marker::any) != notFound)
    return isNextStatement || !piece.line.startsWithAny();
  return !piece.line.getIndent().empty() ||
         (isNextStatement && isLogLevel(piece.message.getLevel()) &&
          streamsObject(piece.message, piece.line));
}

/// Finds a statement near the cursor's whose first line has no word to be retrieved by.
std::optional<LinePiece> matchNearbyStatement(const OutputCursor &cursor, std::string_view text,
                                              size_t prefixSize) {
  const IndexedFile &file = cursor.message.getFile();
  std::optional<LinePiece> best;
  const auto offer = [&](size_t index, bool isNextStatement) {
    if (index >= file.getMessages().size())
      return;
    const Message message(file, index);
    if (!isSameFunction(message, cursor.message) || message.getFlow() == LineFlow::Stored ||
        isLogLevel(message.getLevel()) != isLogLevel(cursor.message.getLevel()))
      return;
    const PatternLine line = PatternLine::getFirst(message.getPattern());
    if (line.getText().empty())
      return;
    std::optional<LinePiece> piece = matchWholeText(message, line, text, prefixSize);
    if (piece && isDistinctive(*piece, isNextStatement) &&
        (!best || (best->line.hasOnlyPlaceholders() && !line.hasOnlyPlaceholders() &&
                   !line.startsWithAny())))
      best = std::move(piece);
  };
  const size_t own = cursor.message.getIndex();
  for (size_t step = 1; step <= maxStatementsAhead; ++step)
    offer(own + step, step == 1);
  // A loop may run the same statement again, or an earlier one.
  for (size_t step = 0; step <= std::min(own, maxStatementsBehind); ++step)
    offer(own - step, false);
  return best;
}

} // namespace

std::optional<LinePiece> matchWholeText(const Message &message, const PatternLine &line,
                                        std::string_view text, size_t prefixSize) {
  const size_t begin = skipWhile(text, prefixSize, isSpace);
  if (line.getText().empty() != (begin == text.size()))
    return std::nullopt;
  if (begin == text.size())
    return LinePiece{message, line, {{begin, begin}, static_cast<uint32_t>(begin)}};
  if (begin - prefixSize < line.getIndent().size())
    return std::nullopt;
  std::optional<PatternMatch> match =
      matchPattern(line, text, prefixSize + line.getIndent().size());
  if (!match || (!line.startsWithAny() && match->core.begin > begin))
    return std::nullopt;
  if (!line.endsWithAny() && line.isTerminated() &&
      classifyEnd(text, match->core.end).kind == Boundary::Sentence)
    return std::nullopt;
  return LinePiece{message, line, std::move(*match)};
}

OutputCursor OutputCursor::makeAfter(const LinePiece &piece, std::string_view text,
                                     size_t prefixSize) {
  OutputCursor cursor{piece.message, piece.line,
                      std::string(text.substr(0, std::min(prefixSize, maxCursorPrefixBytes)))};
  const std::string_view rest = text.substr(piece.match.core.end);
  const LineFlow flow = piece.message.getFlow();
  cursor.isInValue = piece.isApproximate
                         ? piece.line.hasAny()
                         : piece.line.endsWithAny() ||
                               (leavesLineOpen(flow, piece.line) && !trimSpace(rest).empty());
  if (cursor.isInValue && !piece.isApproximate && flow == LineFlow::Open) {
    cursor.isValueOpen = isIncomplete(rest);
    cursor.isValueLong =
        std::ranges::count(trimSpace(rest).substr(0, maxCursorPrefixBytes), ' ') >= 2;
  }
  return cursor;
}

std::optional<Continuation> findContinuation(const OutputCursor &cursor,
                                             const DecodedText &decoded) {
  const std::string_view text = decoded.text;
  const SharedPrefix prefix = findSharedPrefix(cursor.prefix, text);
  const std::string_view rest = text.substr(prefix.end);
  const bool isBlank = trimSpace(rest).empty();
  const bool isAtContent = prefix.end == 0 || prefix.end == decoded.contentBegin;
  // Whitespace inside a prefix only pads one of its columns.
  const bool isPadding = !prefix.isComplete && text.substr(0, prefix.end).ends_with("  ");
  const bool isIndented = rest.starts_with('\t') || (rest.starts_with("  ") && !isPadding) ||
                          (isAtContent && rest.starts_with(' '));
  // A logger adds its prefix only at the start of a record; a collector adds one to every line.
  const bool isSameStream = prefix.isComplete && !startsWithTimestamp(rest);
  const bool lacksPrefix = !prefix.isComplete && isAtContent && !startsWithTimestamp(rest);
  const bool mustContinue =
      cursor.isInValue && cursor.isValueOpen && (cursor.continuedLineCount > 0 || !isBlank);

  const std::optional<PatternLine> nextLine = cursor.line.getNext();
  if (nextLine && (isSameStream || lacksPrefix || isIndented) &&
      !(mustContinue && nextLine->hasOnlyPlaceholders()))
    if (std::optional<LinePiece> piece =
            matchWholeText(cursor.message, *nextLine, text, prefix.end))
      return Continuation{std::move(*piece), Continuation::Statement, prefix.end};
  if (!nextLine && isSameStream && !isBlank && !mustContinue)
    if (std::optional<LinePiece> piece = matchNearbyStatement(cursor, text, prefix.end);
        piece && (cursor.continuedLineCount == 0 || !piece->line.hasOnlyPlaceholders()))
      return Continuation{std::move(*piece), Continuation::Statement, prefix.end};
  if (!cursor.isInValue)
    return std::nullopt;

  const LinePiece value{cursor.message, cursor.line, {{prefix.end, text.size()}}};
  const bool isStream = cursor.message.getFlow() == LineFlow::Open;
  const bool isStarted = cursor.isValueOpen || cursor.continuedLineCount > 0;
  if (isStream ? isSameStream && isStarted
               : lacksPrefix && cursor.continuedLineCount > 0 && isBlank)
    return Continuation{value, Continuation::OpenValue, prefix.end};
  if (isIndented && !isBlank)
    return Continuation{
        value, isStarted || lacksPrefix ? Continuation::OpenValue : Continuation::LongValue,
        prefix.end};
  if (isSameStream && cursor.isValueLong && streamsObject(cursor.message, cursor.line))
    return Continuation{value, Continuation::LongValue, prefix.end};
  return std::nullopt;
}

} // namespace tracelsp::resolve
