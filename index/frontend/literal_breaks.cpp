#include "index/frontend/literal_breaks.h"

#include "index/support/text_scanning.h"

#include <llvm/ADT/StringExtras.h>

namespace tracelsp {
namespace {

constexpr size_t maxBreakContextBytes = 40;
constexpr llvm::StringLiteral literalSeparators = " \t\r+<\\";
constexpr llvm::StringLiteral literalQuotes = "\"'`";

bool endsBreakContext(char byte) {
  return isSpaceByte(byte) || byte == '\\' || literalQuotes.contains(byte);
}

/// Returns the end of `text`, after its last whitespace, quote or escape sequence.
llvm::StringRef takeTextEnd(llvm::StringRef text) {
  text = text.take_back(maxBreakContextBytes);
  size_t start = text.size();
  while (start > 0 && !endsBreakContext(text[start - 1]))
    --start;
  if (getByteAt(text, start - 1) != '\\')
    return text.substr(start);
  // The length of a numeric escape sequence is not computed.
  return llvm::StringRef("ntr").contains(getByteAt(text, start)) ? text.substr(start + 1) : "";
}

} // namespace

llvm::SmallVector<LiteralBreak, 2> findLiteralBreaks(std::string_view source) {
  llvm::SmallVector<LiteralBreak, 2> breaks;
  for (size_t newline = source.find('\n'); newline != std::string_view::npos;
       newline = source.find('\n', newline + 1)) {
    const llvm::StringRef head = source.substr(0, newline);
    const auto isSeparator = [](char byte) { return literalSeparators.contains(byte); };
    llvm::StringRef before = head;
    while (!before.empty() && isSeparator(before.back()))
      before = before.drop_back();
    llvm::StringRef after = source.substr(newline + 1);
    if (!before.empty() && literalQuotes.contains(before.back())) {
      before = before.drop_back();
      after = after.drop_while(isSeparator);
      // A prefix, as in `f"` or `u8"`.
      after = after.drop_front(after.take_front(2).take_while(llvm::isAlnum).size());
      if (!literalQuotes.contains(getByteAt(after, 0)))
        continue;
      after = after.drop_front();
    } else if (before = head.rtrim('\r'); before.consume_back("\\")) {
      after = after.ltrim(" \t");
    } else {
      continue;
    }
    const LiteralBreak found = {
        takeTextEnd(before), after.take_front(maxBreakContextBytes).take_until(endsBreakContext)};
    if (!found.before.empty() && !found.after.empty())
      breaks.push_back(found);
  }
  return breaks;
}

} // namespace tracelsp
