// `missing-newline`: a message that leaves its line open, though no statement continues that line.
#include "index/lint/checks.h"
#include "index/lint/format_text.h"
#include "index/rules/level_inference.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>

namespace tracelsp {
namespace {

struct NewlineCounts {
  size_t terminated = 0;
  size_t unterminated = 0;
};

bool printsOwnNewline(const Message &message) {
  return message.isOutputCall() && !message.isData() &&
         (message.getFlow() == LineFlow::Open || message.getFlow() == LineFlow::Starts);
}

/// Returns false for a text that ends as a prompt or a prefix does, or whose end may be a newline.
bool endsWithoutNewline(const Message &message) {
  const std::string_view pattern = message.getPattern();
  if (!isNaturalLanguage(pattern) || isSpaceByte(pattern.back()) != isMarker(pattern.back()) ||
      llvm::StringRef(":=,([{").contains(pattern.back()) || pattern.ends_with("..."))
    return false;
  const std::string_view text = pattern.substr(0, pattern.size() - 1);
  return pattern.back() != marker::choiceClose &&
         (pattern.back() != marker::any || (!message.isInLogger() && !text.ends_with('\n')));
}

/// Returns true if a later statement of the function may continue the line of `message`.
bool mayBeContinued(const Message &message) {
  const IndexedFile &file = message.getFile();
  // The branches of a conditional may each start the line.
  constexpr size_t maxLookAhead = 4;
  const bool isFailure = message.getLevel() >= Level::Warning && message.getLevel() <= Level::Fatal;
  const size_t end = std::min(message.getIndex() + 1 + maxLookAhead, file.getMessages().size());
  for (size_t index = message.getIndex() + 1; index < end; ++index) {
    const Message next(file, index);
    if (next.getRecord().function != message.getRecord().function)
      break;
    if (next.getFlow() == LineFlow::Continues ||
        (printsOwnNewline(next) && !isNaturalLanguage(next.getPattern())) ||
        (next.getFlow() == LineFlow::Open && !isFailure))
      return true;
    if (printsOwnNewline(next) && next.getPattern().ends_with('\n'))
      break;
  }
  return false;
}

/// Returns the insertion of `\n` before the closing quote of `message`, if only one literal of its
/// statement ends as its text does. `lines` are those of its file.
std::optional<LintFix> findNewlineFix(const Message &message,
                                      llvm::ArrayRef<llvm::StringRef> lines) {
  constexpr size_t tailBytes = 4;
  const std::string tail = llvm::StringRef(getFormatText(message)).take_back(tailBytes).str() + '"';
  const Range range = message.getRange();
  llvm::SmallVector<Position, 2> positions;
  for (uint32_t line = range.start.line; line <= range.end.line && line <= lines.size(); ++line) {
    const llvm::StringRef text = lines[line - 1];
    PositionCursor cursor(text, {line, 1});
    for (size_t offset = text.find(tail); offset != llvm::StringRef::npos;
         offset = text.find(tail, offset + tail.size()))
      if (const Position position = cursor.moveTo(offset + tail.size() - 1);
          range.contains(position))
        positions.push_back(position);
  }
  if (positions.size() != 1)
    return std::nullopt;
  return LintFix{"Append a newline", positions.front(), "\\n"};
}

} // namespace

void checkMissingNewline(LintContext & /*context*/, const IndexedFile &file,
                         std::vector<LintReport> &reports) {
  llvm::StringMap<NewlineCounts> countsByCallee;
  std::vector<Message> candidates;
  for (size_t index = 0; index < file.getMessages().size(); ++index) {
    const Message message(file, index);
    if (!printsOwnNewline(message))
      continue;
    if (message.getPattern().ends_with('\n')) {
      ++countsByCallee[message.getCallee()].terminated;
    } else if (endsWithoutNewline(message) && !mayBeContinued(message)) {
      ++countsByCallee[message.getCallee()].unterminated;
      candidates.push_back(message);
    }
  }
  // An unknown logger may end the line itself. Its other calls in the file show whether it does.
  std::erase_if(candidates, [&](const Message &message) {
    const NewlineCounts counts = countsByCallee[message.getCallee()];
    return message.getFlow() == LineFlow::Open && counts.terminated < counts.unterminated;
  });
  if (candidates.empty())
    return;
  const std::string text = file.loadText().value_or("");
  llvm::SmallVector<llvm::StringRef, 0> lines;
  llvm::StringRef(text).split(lines, '\n');
  for (const Message &message : candidates)
    reports.push_back({LintCheck::MissingNewline, message,
                       "the message does not end with a newline", findNewlineFix(message, lines)});
}

} // namespace tracelsp
