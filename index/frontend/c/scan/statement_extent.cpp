#include "index/frontend/c/scan/statement_extent.h"

#include "index/frontend/c/scan/directives.h"
#include "index/frontend/c/scan/lexical.h"
#include "index/support/byte_block.h"

namespace tracelsp {
namespace {

constexpr size_t maxInitializerBytes = 256;
/// A longer list of literals is split into statements, which bounds the memory of extraction.
constexpr uint32_t maxLiteralListBytes = 16384;

ByteMask matchTextLiteralBytes(ByteBlock block) {
  return (block == ' ') | (block == '%') | (block == '\\');
}

} // namespace

/// Returns true for the brace in `stream << Point{x, y} << ...`.
bool StatementExtentFinder::opensInitializer(uint32_t brace) const {
  const char before = getByteAt(text_, brace - 1);
  if (!isWordByte(before) && before != '>')
    return false;
  const std::string_view rest = text_.substr(brace + 1, maxInitializerBytes);
  const size_t close = rest.find_first_of(";{}");
  return getByteAt(rest, close) == '}' && getByteAt(rest, skipSpace(rest, close + 1)) == '<';
}

StatementExtent StatementExtentFinder::findExtent(uint32_t start, uint32_t minEnd) {
  StatementExtent extent;
  quotes_.clear();
  const bool isUnbalanced = start < unbalancedEnd_;
  uint32_t parenthesisDepth = 0;
  uint32_t braceDepth = 0;
  uint32_t firstTerminator = 0; // The end to use if a parenthesis is never closed.
  uint32_t offset = structure_.findNesting(start);
  for (uint32_t next = 0; offset < text_.size(); offset = structure_.findNesting(next)) {
    next = offset + 1;
    const char byte = text_[offset];
    if (byte == '(') {
      ++parenthesisDepth;
      extent.hasParenthesis = true;
    } else if (byte == ')') {
      parenthesisDepth -= parenthesisDepth > 0 ? 1 : 0;
    } else if (byte == '"') {
      if (offset > minEnd + maxLiteralListBytes && parenthesisDepth + braceDepth == 0 &&
          text_[findSpaceStart(text_, offset) - 1] == ',')
        break;
      const StringEnd end = skipString(text_, offset);
      quotes_.push_back(offset);
      next = end.offset;
      extent.hasTextLiteral = extent.hasTextLiteral || findByteIf(text_.substr(0, next), offset,
                                                                  matchTextLiteralBytes) < next;
      if (!end.closed && braceDepth == 0 && next > minEnd) {
        extent.end = next;
        return extent;
      }
    } else if (byte == ';' || byte == '{') {
      if (braceDepth == 0 && offset > minEnd) {
        if ((parenthesisDepth == 0 || isUnbalanced) && (byte == ';' || !opensInitializer(offset)))
          break;
        firstTerminator = firstTerminator != 0 ? firstTerminator : offset;
      }
      braceDepth += byte == '{' ? 1 : 0;
    } else if (byte == '}') {
      if (braceDepth == 0 && offset > minEnd)
        break;
      braceDepth -= braceDepth > 0 ? 1 : 0;
    } else if (byte == '/') {
      next = skipComment(text_, offset);
    } else if (byte == '\'') {
      next = skipCharacter(text_, offset);
    } else if (byte == '#' && startsLine(text_, offset)) {
      next = readDirective(text_, structure_, offset).end;
      extent.isSkippable = false;
    }
  }
  extent.end = offset;
  if ((parenthesisDepth > 0 || braceDepth > 0) && firstTerminator != 0) {
    unbalancedEnd_ = offset;
    extent.end = firstTerminator;
    extent.isSkippable = false;
  }
  return extent;
}

} // namespace tracelsp
