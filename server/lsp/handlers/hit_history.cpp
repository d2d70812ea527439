#include "server/lsp/handlers/hit_history.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp::lsp {
namespace {

/// Returns words that occur in the first line of every hit; no log format escapes letters. Only the
/// text before the first placeholder qualifies, because a value can contain a newline.
std::vector<llvm::StringRef> getLeadingWords(const Message &statement) {
  llvm::StringRef text = llvm::StringRef(statement.getPattern()).ltrim().take_until([](char byte) {
    return byte == '\n' || startsPlaceholder(byte);
  });
  std::vector<llvm::StringRef> words;
  while (!(text = text.drop_until(llvm::isAlpha)).empty()) {
    words.push_back(text.take_while(llvm::isAlpha));
    text = text.drop_front(words.back().size());
  }
  return words;
}

/// Visits at least the lines from `first` up to `end` that contain all of `words`.
void resolveLinesContaining(std::span<const llvm::StringRef> words, LogResolver &resolver,
                            const protocol::TextDocument &log, uint32_t first, uint32_t end,
                            LineVisitor visit) {
  uint32_t groupStart = first;
  uint32_t groupEnd = first;
  for (uint32_t index = first; index < end; ++index) {
    const llvm::StringRef line = log.getLine(index);
    if (!std::ranges::all_of(words, [&](llvm::StringRef word) { return line.contains(word); }))
      continue;
    // Nearby lines are resolved together, because they share their context.
    if (groupStart == groupEnd || index - groupEnd > 2 * resolveContext) {
      resolver.forEachLine(log, groupStart, groupEnd, visit);
      groupStart = index;
    }
    groupEnd = index + 1;
  }
  resolver.forEachLine(log, groupStart, groupEnd, visit);
}

} // namespace

void HitCollector::addMatch(uint32_t lineIndex, const ResolvedLine &line, const Match &match) {
  for (const StatementHit &hit : getHits(line, match)) {
    if (hit.statement != statement)
      continue;
    if (hit.kind != HitKind::Alternative ||
        match.message.getOriginal() == overriddenStatement.getOriginal())
      history.hits.push_back({lineIndex, hit.kind == HitKind::Certain});
    else
      history.hasAlternativeHit = true;
  }
}

void HitCollector::addLinesBefore(const RequestContext &context, const protocol::TextDocument &log,
                                  uint32_t endLine) {
  const StatementId id =
      context.workspace.getStatementIds(statement.getFile())[statement.getIndex()];
  // The hit index may predate the statement.
  const bool isIndexed = context.logHits->getHitCount(id).count > 0;

  LogResolver resolver = context.makeResolver({.values = false});
  std::vector<llvm::StringRef> words = getLeadingWords(statement);
  // The log may come from a version in which the message has different words.
  std::erase_if(words, [&](std::string_view word) { return !log.getLine(endLine).contains(word); });
  const auto addLine = [&](uint32_t lineIndex, const ResolvedLine &line) {
    for (const Match &match : line.matches)
      addMatch(lineIndex, line, match);
  };
  for (size_t block = 0; block < log.getBlocks().size() && log.getFirstLine(block) < endLine;
       ++block) {
    const uint32_t first = log.getFirstLine(block);
    if (const auto *blockHits = isIndexed ? context.logHits->findBlockHits(log, block) : nullptr) {
      const auto hits = std::ranges::equal_range(*blockHits, id, {}, &BlockHit::statementId);
      // An alternative hit does not record which statement was the most likely.
      if (!std::ranges::contains(hits, HitKind::Alternative, &BlockHit::kind)) {
        for (const BlockHit &hit : hits) {
          if (first + hit.lineInBlock >= endLine)
            break;
          history.hits.push_back({first + hit.lineInBlock, hit.kind == HitKind::Certain});
        }
        continue;
      }
    }
    resolveLinesContaining(words, resolver, log, first,
                           std::min(endLine, log.getFirstLine(block + 1)), addLine);
  }
}

} // namespace tracelsp::lsp
