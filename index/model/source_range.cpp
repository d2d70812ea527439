#include "index/model/source_range.h"

#include "index/support/byte_block.h"
#include "index/support/string_search.h"

#include <llvm/Support/ConvertUTF.h>

#include <algorithm>

namespace tracelsp {
namespace {

/// An invalid byte counts as one unit, because editors show it as U+FFFD.
uint32_t countUtf16Units(std::string_view text) {
  if (findByteIf(text, 0, [](ByteBlock block) { return block >= 0x80; }) == text.size())
    return text.size();
  uint32_t units = 0;
  const auto *at = reinterpret_cast<const llvm::UTF8 *>(text.data());
  for (const llvm::UTF8 *const end = at + text.size(); at < end;) {
    const unsigned size = *at < 0x80 ? 1 : std::max(1U, llvm::getUTF8SequenceSize(at, end));
    units += size == 4 ? 2 : 1;
    at += size;
  }
  return units;
}

} // namespace

Position PositionCursor::moveTo(size_t offset) {
  const std::string_view passed = text_.substr(0, offset);
  uint32_t line = position_.line;
  for (size_t at = passed.find('\n', offset_); at != std::string_view::npos;
       at = passed.find('\n', at + 1))
    ++line;
  return jumpTo(offset, line);
}

Position PositionCursor::jumpTo(size_t offset, uint32_t line) {
  uint32_t column = position_.column;
  if (line != position_.line) {
    offset_ = findAfterLast(text_.substr(0, offset), '\n');
    column = byteColumn_ = 1;
  }
  const Position position = {line,
                             column + countUtf16Units(text_.substr(offset_, offset - offset_))};
  byteColumn_ += offset - offset_;
  offset_ = offset;
  position_ = position;
  return position;
}

} // namespace tracelsp
