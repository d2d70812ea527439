#include "index/resolve/sequence/list_items.h"

#include "index/resolve/match/value_extractor.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxListItemCount = 256;

/// Returns the message after `message` in its function, if it writes to the same kind of stream.
std::optional<Message> findNextStreamMessage(const Message &message) {
  const size_t index = message.getIndex() + 1;
  if (index >= message.getFile().getMessages().size())
    return std::nullopt;
  const Message next(message.getFile(), index);
  const bool isStream = next.getFlow() == LineFlow::Open || next.getFlow() == LineFlow::Continues;
  return isStream && isSameFunction(next, message) && !isSameStatement(next, message)
             ? std::optional(next)
             : std::nullopt;
}

/// Returns true if `pattern` is one placeholder, with whitespace before or after it on its line.
bool isListItemPattern(std::string_view pattern) {
  const std::string_view body = trimSpace(pattern);
  return body.size() == 1 && pattern.size() > 1 && startsPlaceholder(body[0]) &&
         !pattern.contains('\n');
}

/// Returns true if `items` cannot be the words of one value: all start with a digit, or all with
/// the same punctuation.
bool haveSameForm(std::span<const TextSpan> items, std::string_view text) {
  const char first = text[items.front().begin];
  return llvm::all_of(items, [&](TextSpan item) {
    return llvm::isDigit(first) ? llvm::isDigit(text[item.begin])
                                : llvm::isPunct(first) && text[item.begin] == first;
  });
}

} // namespace

void appendListItems(const DecodedText &decoded, const LinePiece &last, TransitionModel &model,
                     bool withValues, std::vector<Match> &matches) {
  const std::string_view text = decoded.text;
  const size_t begin = skipWhile(text, last.match.core.end, isSpace);
  if (begin == text.size() || last.isApproximate || last.line.endsWithAny() ||
      !leavesLineOpen(last.message.getFlow(), last.line) ||
      last.message.getRecord().function == noFunction)
    return;
  const std::optional<Message> item = findNextStreamMessage(last.message);
  if (!item || !isListItemPattern(item->getPattern()))
    return;
  const PatternLine line = PatternLine::getFirst(item->getPattern());
  // A further statement that starts with a value could have printed any of the items.
  const std::optional<Message> following = findNextStreamMessage(*item);
  if (begin - last.match.core.end < line.getIndent().size() ||
      (following && !following->getPattern().starts_with('\n') &&
       PatternLine::getFirst(following->getPattern()).startsWithAny()))
    return;

  model.trimCache();
  FunctionPaths &paths = model.getFunctionPaths(*item);
  const uint32_t itemNode = paths.findMessageNode(*item);
  if (!paths.findPathLength(paths.findMessageNode(last.message), itemNode, 0, true))
    return;
  const bool isInLoop = paths.findPathLength(itemNode, itemNode, 0, true).has_value();

  llvm::SmallVector<TextSpan, 8> items;
  for (size_t offset = begin; offset < text.size() && items.size() <= maxListItemCount;
       offset = skipWhile(text, items.back().end, isSpace))
    items.push_back({offset, skipWhile(text, offset, isNotSpace)});
  const bool isSplit = items.size() == 1 ||
                       (isInLoop && items.size() <= maxListItemCount && haveSameForm(items, text));
  if (!isSplit)
    items.assign(1, {begin, skipBackWhile(text, text.size(), isSpace)});
  if (!line.hasAny() && !llvm::all_of(items, [&](TextSpan span) {
        const std::optional<PatternMatch> match = matchPattern(line, span.in(text));
        return match && match->core.size() == span.size();
      }))
    return;

  for (const TextSpan span : items) {
    Match &match = matches.emplace_back(*item, decoded.toLineOffset(span.begin),
                                        decoded.toLineOffset(span.end));
    match.isHitCertain = isSplit || !isInLoop;
    if (withValues)
      match.values.push_back({getPlaceholderSources(*item, line).front().expr,
                              std::string(span.in(text)), match.isHitCertain});
  }
}

} // namespace tracelsp::resolve
