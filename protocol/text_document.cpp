#include "protocol/text_document.h"

#include "index/support/utf8.h"

#include <algorithm>

namespace tracelsp::protocol {
namespace {

constexpr size_t minBlockBytes = size_t{64} << 10;
constexpr size_t npos = std::string_view::npos;

/// Finds line starts in linear time, however rare one kind of line terminator is.
class LineStartScanner {
public:
  LineStartScanner(std::string_view text, LineEndings lineEndings)
      : text_(text), lf_(text.find('\n')),
        cr_(lineEndings == LineEndings::Any ? text.find('\r') : npos) {}

  /// Returns the offset of the next line, or `npos`.
  size_t findNext() {
    const size_t last = cr_ < lf_ && cr_ + 1 != lf_ ? cr_ : lf_;
    if (last == npos)
      return npos;
    if (lf_ <= last)
      lf_ = text_.find('\n', last + 1);
    if (cr_ <= last)
      cr_ = text_.find('\r', last + 1);
    return last + 1;
  }

private:
  std::string_view text_;
  size_t lf_;
  size_t cr_;
};

std::vector<std::shared_ptr<const TextDocument::TextBlock>>
splitIntoBlocks(std::string_view text, LineEndings lineEndings, bool endsDocument) {
  std::vector<std::shared_ptr<const TextDocument::TextBlock>> blocks;
  std::vector<uint32_t> lineStarts = {0};
  size_t start = 0;
  const auto finishBlock = [&](size_t end) {
    blocks.push_back(std::make_shared<const TextDocument::TextBlock>(
        TextDocument::TextBlock{std::string(text.substr(start, end - start)), lineStarts}));
    lineStarts.clear();
    start = end;
  };
  LineStartScanner scanner(text, lineEndings);
  for (size_t line = scanner.findNext(); line != npos; line = scanner.findNext()) {
    if (line == text.size() && !endsDocument)
      break;
    // A short remainder stays in this block; otherwise each edit could split off a tiny block.
    if (line - start >= minBlockBytes && text.size() - line >= minBlockBytes / 2)
      finishBlock(line);
    lineStarts.push_back(static_cast<uint32_t>(line - start));
  }
  finishBlock(text.size());
  return blocks;
}

} // namespace

TextDocument::TextDocument(std::string_view text, LineEndings lineEndings)
    : lineEndings_(lineEndings) {
  replaceBlocks(0, 0, text);
}

size_t TextDocument::findBlockIndex(uint32_t line) const {
  return std::upper_bound(firstLines_.begin(), firstLines_.end(), line) - firstLines_.begin() - 1;
}

std::string_view TextDocument::getLine(uint32_t number) const {
  if (number >= getLineCount())
    return {};
  const size_t index = findBlockIndex(number);
  const TextBlock &block = *blocks_[index];
  const size_t lineInBlock = number - firstLines_[index];
  std::string_view text = block.text;
  if (lineInBlock + 1 < block.lineStarts.size())
    text = text.substr(0, block.lineStarts[lineInBlock + 1]);
  text.remove_prefix(block.lineStarts[lineInBlock]);
  if (number + 1 < getLineCount())
    text.remove_suffix(text.ends_with("\r\n") ? 2 : 1);
  return text;
}

std::string TextDocument::getText() const {
  std::string text;
  for (const auto &block : blocks_)
    text += block->text;
  return text;
}

DocumentPosition TextDocument::clamp(DocumentPosition position) const {
  if (position.line >= getLineCount())
    position = {getLineCount() - 1, UINT32_MAX};
  const auto size = static_cast<uint32_t>(getUtf16Size(getLine(position.line)));
  return {position.line, std::min(position.character, size)};
}

TextDocument::BlockOffset TextDocument::findBlockOffset(DocumentPosition position) const {
  position = clamp(position);
  const size_t block = findBlockIndex(position.line);
  const std::string_view text = getLine(position.line);
  const size_t lineStart = text.data() - blocks_[block]->text.data();
  return {block, lineStart + convertUtf16ToByteOffset(text, position.character)};
}

void TextDocument::replace(DocumentRange range, std::string_view text) {
  const BlockOffset start = findBlockOffset(std::min(range.start, range.end));
  const BlockOffset end = findBlockOffset(std::max(range.start, range.end));
  size_t first = start.block;
  std::string joined;
  // An LF inserted at the start of this block would form a CRLF with the previous block's CR.
  if (first > 0 && blocks_[first - 1]->text.ends_with('\r'))
    joined = blocks_[--first]->text;
  joined.append(blocks_[start.block]->text, 0, start.offset);
  joined += text;
  joined.append(blocks_[end.block]->text, end.offset);
  replaceBlocks(first, end.block + 1, joined);
}

void TextDocument::replaceBlocks(size_t first, size_t end, std::string_view text) {
  const auto added = splitIntoBlocks(text, lineEndings_, end == blocks_.size());
  const auto at = [&](size_t index) { return blocks_.begin() + static_cast<ptrdiff_t>(index); };
  blocks_.insert(blocks_.erase(at(first), at(end)), added.begin(), added.end());
  firstLines_.assign(1, 0);
  for (const auto &block : blocks_)
    firstLines_.push_back(firstLines_.back() + static_cast<uint32_t>(block->lineStarts.size()));
}

} // namespace tracelsp::protocol
