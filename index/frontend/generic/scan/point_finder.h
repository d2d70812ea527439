#pragma once

#include "index/frontend/generic/scanned_code.h"
#include "index/frontend/generic/token_list.h"
#include "index/support/string_search.h"

#include <algorithm>

namespace tracelsp::generic {

/// Converts tokens to positions in any order. The cost is the distance from the previous position
/// on the same line, or else from the start of the line.
class PointFinder {
public:
  explicit PointFinder(const TokenList &tokens) : tokens_(tokens) {}

  SourcePoint findStart(uint32_t index) {
    return findPoint(tokens_[index].begin, tokens_[index].line);
  }
  Position findEnd(uint32_t index) {
    const Token &last = tokens_[index];
    const bool isMultiline = index + 1 >= tokens_.size() || tokens_[index + 1].line != last.line;
    return findPoint(last.end,
                     last.line +
                         (isMultiline ? std::ranges::count(tokens_.getText(index), '\n') : 0))
        .position;
  }
  Range findRange(TokenRange range) {
    return {findStart(range.begin).position, findEnd(range.end - 1)};
  }

private:
  uint32_t countColumns(uint32_t begin, uint32_t end) const {
    return PositionCursor(tokens_.text.substr(begin), {1, 0}).jumpTo(end - begin, 1).column;
  }

  SourcePoint findPoint(uint32_t offset, uint32_t line) {
    if (line != point_.position.line) {
      offset_ = findAfterLast(tokens_.text.substr(0, offset), '\n');
      point_ = {{line, 1}, 1};
    }
    if (offset >= offset_)
      point_.position.column += countColumns(offset_, offset);
    else
      point_.position.column -= countColumns(offset, offset_);
    point_.byteColumn += offset - offset_;
    offset_ = offset;
    return point_;
  }

  const TokenList &tokens_;
  SourcePoint point_;
  uint32_t offset_ = 0;
};

} // namespace tracelsp::generic
