// The text of a document, indexed by line. It is stored in immutable blocks that copies share, so
// neither an edit nor a copy for another thread touches most of a large log.
#pragma once

#include "protocol/types.h"

#include <memory>
#include <span>

namespace tracelsp::protocol {

enum class LineEndings : uint8_t {
  Any,    ///< LF, CRLF and a lone CR, as in LSP.
  OnlyLf, ///< LF and CRLF.
};

class TextDocument {
public:
  /// A run of whole lines. Only the last block has no final line terminator.
  struct TextBlock {
    std::string text;
    std::vector<uint32_t> lineStarts;
  };

  explicit TextDocument(std::string_view text = {}, LineEndings lineEndings = LineEndings::Any);

  /// Returns the number of line terminators plus one.
  uint32_t getLineCount() const { return firstLines_.back(); }
  /// Returns line `number` (from 0) without its terminator, or an empty string past the last line.
  /// The result is valid while this document or a copy holds its block.
  std::string_view getLine(uint32_t number) const;
  std::string getText() const;

  /// Limits `position` to the end of its line and of the document.
  DocumentPosition clamp(DocumentPosition position) const;
  void replace(DocumentRange range, std::string_view text);

  /// An edit preserves the identity of unmodified blocks, so results can be cached for each block.
  std::span<const std::shared_ptr<const TextBlock>> getBlocks() const { return blocks_; }
  /// Returns the first line of `block`, or the line count if `block` is the block count.
  uint32_t getFirstLine(size_t block) const { return firstLines_[block]; }

private:
  struct BlockOffset {
    size_t block = 0;
    size_t offset = 0;
  };

  size_t findBlockIndex(uint32_t line) const;
  BlockOffset findBlockOffset(DocumentPosition position) const;
  /// Replaces the blocks from `first` up to `end` with the blocks of `text`.
  void replaceBlocks(size_t first, size_t end, std::string_view text);

  LineEndings lineEndings_;
  std::vector<std::shared_ptr<const TextBlock>> blocks_;
  std::vector<uint32_t> firstLines_; ///< One for each block, followed by the line count.
};

} // namespace tracelsp::protocol
