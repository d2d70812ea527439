// Text taken from a log line, with the mapping back to the line's offsets.
#pragma once

#include "index/resolve/decode/text_span.h"

#include <llvm/Support/Allocator.h>

namespace tracelsp::resolve {

struct DecodedText {
  std::string_view text;
  /// The line offset of each byte and of the end. Null if they are consecutive from `base`.
  const uint32_t *offsets = nullptr;
  uint32_t base = 0;
  /// The end of the timestamps and collector headers at the start of `text`.
  uint32_t contentBegin = 0;

  uint32_t toLineOffset(size_t offset) const {
    return offsets != nullptr ? offsets[offset] : base + offset;
  }
  TextSpan toLineSpan(TextSpan span) const {
    return {toLineOffset(span.begin), toLineOffset(span.end)};
  }
  TextSpan getLineSpan() const { return toLineSpan({0, text.size()}); }

  DecodedText slice(TextSpan span) const {
    return {span.in(text), offsets != nullptr ? offsets + span.begin : nullptr, base + span.begin};
  }
};

/// Builds a `DecodedText` of at most `capacity` bytes from `source`, in `arena`.
class DecodedTextBuilder {
public:
  DecodedTextBuilder(const DecodedText &source, size_t capacity, llvm::BumpPtrAllocator &arena)
      : source_(source), text_(arena.Allocate<char>(capacity)),
        offsets_(arena.Allocate<uint32_t>(capacity + 1)) {}

  /// Appends `bytes`, which replace the text at `sourceOffset`.
  void append(std::string_view bytes, size_t sourceOffset) {
    for (const char byte : bytes) {
      text_[size_] = byte;
      offsets_[size_++] = source_.toLineOffset(sourceOffset);
    }
  }

  DecodedText finish() {
    offsets_[size_] = source_.toLineOffset(source_.text.size());
    return {{text_, size_}, offsets_};
  }

private:
  const DecodedText &source_;
  char *text_;
  uint32_t *offsets_;
  size_t size_ = 0;
};

} // namespace tracelsp::resolve
