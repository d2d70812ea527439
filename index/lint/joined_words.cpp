// `joined-words`: literals on two lines that meet without a space, so that two words print as one.
#include "index/lint/checks.h"
#include "index/lint/format_text.h"
#include "index/store/tokenizer.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <format>

namespace tracelsp {
namespace {

/// A joined word is taken for a real one if it is at least this fraction as common as its rarer
/// half. Copies of one fault stay below that.
constexpr size_t halfToWordRatio = 200;
constexpr size_t maxJoinedWordCount = 20;

/// Returns the number of messages that have `word` and not `excludedPattern`, at most `maxCount`.
size_t countWordUses(const Snapshot &snapshot, std::string_view word,
                     std::string_view excludedPattern, size_t maxCount) {
  size_t count = 0;
  for (const Layer &layer : snapshot.getLayers()) {
    const Segment &segment = *layer.segment;
    const uint32_t id = segment.getWords().findHash(readWord(word, 0).hash);
    if (id == InvertedIndex::none)
      continue;
    for (const uint32_t number : segment.getWords().getPostings(id))
      if (layer.isVisible(segment.getSummaries()[number].file) &&
          segment.getMessage(number).getPattern() != excludedPattern && ++count == maxCount)
        return count;
  }
  return count;
}

/// Returns true if the tree's other messages show that `left` and `right` are halves of one word.
bool isSplitWord(const Snapshot &snapshot, const Message &message, llvm::StringRef left,
                 llvm::StringRef right) {
  const std::string_view pattern = message.getPattern();
  const size_t joinedCount =
      countWordUses(snapshot, (left + right).str(), pattern, maxJoinedWordCount);
  const size_t minHalfCount = joinedCount * halfToWordRatio;
  return joinedCount == maxJoinedWordCount ||
         (joinedCount > 0 &&
          (countWordUses(snapshot, left, pattern, minHalfCount) < minHalfCount ||
           countWordUses(snapshot, right, pattern, minHalfCount) < minHalfCount));
}

llvm::StringRef takeTrailingLetters(llvm::StringRef text) {
  const auto letters = std::find_if_not(text.rbegin(), text.rend(), llvm::isAlpha);
  return text.take_back(letters - text.rbegin());
}

/// Returns true if `text` ends with a conversion, such as `%08lx`.
bool endsWithConversion(llvm::StringRef text) {
  const llvm::StringRef letters = takeTrailingLetters(text);
  return !letters.empty() && text.drop_back(letters.size()).rtrim("0123456789.*#+-").ends_with("%");
}

/// Returns true if `text` has `separator` directly before a letter or a conversion more than once,
/// as a compact list or a qualified name does.
bool isCompactSeparator(llvm::StringRef text, char separator) {
  size_t count = 0;
  for (size_t index = 1; index < text.size(); ++index)
    count += text[index - 1] == separator && (llvm::isAlpha(text[index]) || text[index] == '%');
  return count > 1;
}

/// `before` ends with a punctuation mark, and `after` starts with a letter.
bool lacksSpaceAfterPunctuation(llvm::StringRef text, llvm::StringRef before,
                                llvm::StringRef after) {
  const char mark = before.back();
  if (before.size() == 1 || isCompactSeparator(text, mark))
    return false;
  if (mark == '.')
    return llvm::isUpper(after.front());
  // Source code needs no space, nor does a list of `key=value` that has none elsewhere.
  return !(mark == ';' && text.contains("{}")) && !before.ends_with("};") &&
         (!after.contains('=') || text.contains(std::string{mark, ' '}));
}

/// Returns true if a space belongs between `before` and `after`, which are adjacent in `text`.
bool lacksSpace(const Snapshot &snapshot, const Message &message, llvm::StringRef text,
                llvm::StringRef before, llvm::StringRef after) {
  const llvm::StringRef right = after.take_while(llvm::isAlpha);
  if (right.empty())
    return false;
  if (llvm::StringRef(",.;!?").contains(before.back()))
    return lacksSpaceAfterPunctuation(text, before, after);
  // A string may end with a space of its own, and a unit may follow a number directly.
  if (endsWithConversion(before))
    return (!before.ends_with("%s") || before.ends_with("=%s")) &&
           (right.size() > 3 || after.drop_front(right.size()).starts_with("="));
  constexpr size_t maxWordBytes = 24;
  const llvm::StringRef left = takeTrailingLetters(before);
  return !left.empty() && std::max(left.size(), right.size()) <= maxWordBytes &&
         !isSplitWord(snapshot, message, left, right);
}

/// Returns true if the literal that ends with `before` may be data and not a part of a sentence.
bool mayBeData(const Message &message, std::string_view before) {
  const OriginKind origin = message.getOrigin().kind;
  // The operands of an unknown stream may be the arguments of a diagnostic.
  return (origin == OriginKind::Stream && message.getPattern().starts_with(before)) ||
         (message.getFlow() == LineFlow::Stored && isTestPath(message.getPath()));
}

} // namespace

void checkJoinedWords(LintContext &context, const IndexedFile &file,
                      std::vector<LintReport> &reports) {
  // A longer text is data, such as a script or a test's input. The limit keeps the cost linear.
  constexpr size_t maxPatternBytes = 16384;
  for (const LiteralBreakRecord &record :
       file.extracted.getArray<LiteralBreakRecord>(ExtractedLiteralBreaks)) {
    const Message message(file, record.messageIndex);
    if (message.getPattern().size() > maxPatternBytes)
      continue;
    const std::string text = getFormatText(message);
    const std::string_view before = file.string(record.before);
    const std::string_view after = file.string(record.after);
    const std::string joined = std::string(before).append(after);
    // The literals may be arguments and not the text, and some streams insert spaces.
    if (text.contains(joined) && text.contains(' ') && !mayBeData(message, before) &&
        lacksSpace(context.snapshot, message, text, before, after))
      reports.push_back({LintCheck::JoinedWords, message,
                         std::format("no space between '{}' and '{}' at the end of line {}", before,
                                     after, record.position.line),
                         LintFix{"Insert a space", record.position, " "}});
  }
}

} // namespace tracelsp
