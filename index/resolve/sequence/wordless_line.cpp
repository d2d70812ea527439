#include "index/resolve/sequence/wordless_line.h"

#include "index/resolve/decode/log_prefix.h"
#include "index/resolve/sequence/continuation.h"

#include <algorithm>
#include <utility>

namespace tracelsp::resolve {
namespace {

/// The limit on the lines of a banner, and on its statements.
constexpr size_t maxBannerLength = 12;
constexpr size_t minRulerBytes = 3;

/// Returns the size of the log prefix that `text` shares with the line of `anchor`.
size_t findPrefixSize(const LogWindow::Slot &anchor, std::string_view text) {
  const LineMatch &match = *anchor.beliefs.front().match;
  const LinePart &part = anchor.analysis.getMainPart();
  const std::string_view prefix = part.decoded.text.substr(
      0, match.hidesStart() ? 0 : part.numbers.toOriginal(match.core.begin));
  return findSharedPrefix(trimSpace(prefix), text).end;
}

std::optional<WordlessLine> matchEarlierLine(const LogWindow::Slot &anchor, std::string_view text) {
  const Belief &belief = anchor.beliefs.front();
  const std::optional<PatternLine> previous = belief.match->line.getPrevious();
  if (!previous || previous->hasOnlyPlaceholders())
    return std::nullopt;
  const size_t prefixSize = findPrefixSize(anchor, text);
  return matchWholeText(belief.statement->message, *previous, text, prefixSize)
      .transform([&](LinePiece piece) { return WordlessLine{std::move(piece), prefixSize}; });
}

std::optional<WordlessLine> matchEarlierStatement(const LogWindow::Slot &anchor,
                                                  std::string_view text) {
  const Message &later = anchor.beliefs.front().statement->message;
  const size_t prefixSize = findPrefixSize(anchor, text);
  const std::string_view ruler = trimSpace(text.substr(prefixSize));
  std::optional<WordlessLine> nearest;
  for (size_t step = 1; step <= std::min(later.getIndex(), maxBannerLength); ++step) {
    const Message message(later.getFile(), later.getIndex() - step);
    const PatternLine line = PatternLine::getFirst(message.getPattern());
    if (!isSameFunction(message, later) || message.getLevel() != later.getLevel() ||
        line.getText() != ruler)
      continue;
    if (nearest)
      nearest->isExact = false;
    else if (std::optional<LinePiece> piece = matchWholeText(message, line, text, prefixSize))
      nearest = {std::move(*piece), prefixSize, true};
  }
  return nearest;
}

} // namespace

std::optional<WordlessLine> matchWordlessLine(LogWindow &window, size_t line,
                                              const LinePart &part) {
  const std::string_view text = part.decoded.text;
  const std::string_view lastToken = getTokenBefore(text, text.size());
  const bool endsLikeRuler =
      lastToken.size() >= minRulerBytes && std::ranges::none_of(lastToken, [](char byte) {
        return isAsciiLetter(byte) || isDigit(byte);
      });
  const size_t end =
      std::min(window.getLineCount(), line + 1 + (endsLikeRuler ? maxBannerLength : 1));
  for (size_t other = line + 1; other < end; ++other) {
    const LogWindow::Slot &anchor = window.getSlot(other);
    if (anchor.beliefs.size() != 1 || anchor.beliefs.front().match->isApproximate)
      continue;
    std::optional<WordlessLine> found =
        other == line + 1 ? matchEarlierLine(anchor, text) : std::nullopt;
    if (!found && endsLikeRuler)
      found = matchEarlierStatement(anchor, text);
    if (found)
      return found;
  }
  return std::nullopt;
}

} // namespace tracelsp::resolve
