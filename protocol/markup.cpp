#include "protocol/markup.h"

#include "protocol/uri.h"

#include <algorithm>

namespace tracelsp::protocol {
namespace {

size_t getMaxBacktickRun(std::string_view text) {
  size_t longest = 0;
  size_t run = 0;
  for (const char byte : text) {
    run = byte == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest;
}

} // namespace

void MarkupBuilder::startLine() {
  if (!text_.empty() && text_.back() != '\n')
    text_ += '\n';
}

MarkupBuilder &MarkupBuilder::addText(std::string_view text) {
  if (isAfterCodeBlock_)
    startLine();
  isAfterCodeBlock_ = false;
  text_ += text;
  return *this;
}

MarkupBuilder &MarkupBuilder::addBold(std::string_view text) {
  const std::string_view mark = isMarkdown() ? "**" : "";
  return addText(mark).addText(text).addText(mark);
}

MarkupBuilder &MarkupBuilder::addCode(std::string_view text) {
  if (!isMarkdown() || text.empty())
    return addText(text);
  const std::string ticks(getMaxBacktickRun(text) + 1, '`');
  const std::string_view padding = ticks.size() > 1 ? " " : "";
  return addText(ticks).addText(padding).addText(text).addText(padding).addText(ticks);
}

MarkupBuilder &MarkupBuilder::addLink(std::string_view text, std::string_view uri, uint32_t line) {
  const std::optional<std::string> path = convertUriToPath(uri);
  // Markdown parsers disagree on whether these characters end a link label inside a code span.
  if (kind_ != MarkupKind::MarkdownWithLinks || !path || text.find_first_of("[]`\\<") != text.npos)
    return addCode(text);
  return addText("[").addCode(text).addText("](" + convertPathToUri(*path) + "#L" +
                                            std::to_string(line) + ")");
}

MarkupBuilder &MarkupBuilder::addCodeBlock(std::span<const std::string> lines) {
  size_t longest = 2;
  for (const std::string &line : lines)
    longest = std::max(longest, getMaxBacktickRun(line));
  const std::string fence(longest + 1, '`');
  startLine();
  if (isMarkdown())
    text_ += fence + "text\n";
  for (const std::string &line : lines)
    text_ += line + '\n';
  if (isMarkdown())
    text_ += fence;
  isAfterCodeBlock_ = true;
  return *this;
}

MarkupBuilder &MarkupBuilder::startParagraph() {
  startLine();
  if (!text_.empty() && !isAfterCodeBlock_)
    text_ += '\n';
  return *this;
}

MarkupBuilder &MarkupBuilder::startListItem() {
  startLine();
  return addText("- ");
}

MarkupBuilder &MarkupBuilder::addSeparator() {
  return isMarkdown() ? startParagraph().addText("---\n") : addText("\n");
}

} // namespace tracelsp::protocol
