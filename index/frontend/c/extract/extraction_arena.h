// Scratch memory for extraction.
#pragma once

#include "index/frontend/c/scan/lexer.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/Allocator.h>

#include <deque>
#include <memory>

namespace tracelsp {

/// Does not use `llvm::StringSaver`, which is compiled without AddressSanitizer and so causes false
/// reports.
class ExtractionArena {
public:
  /// The copy is valid until `reset`.
  std::string_view saveString(const llvm::Twine &text) {
    llvm::SmallString<128> buffer;
    return text.toStringRef(buffer).copy(memory_);
  }

  /// The copy is valid until `reset`. `T` must be trivially destructible.
  template <typename T>
  std::span<const T> saveArray(std::span<const T> items) {
    T *const copy = memory_.Allocate<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return {copy, items.size()};
  }

  /// Returns an empty buffer that is valid until `recycleTokenBuffers`.
  std::vector<Token> &allocateTokenBuffer() {
    if (usedBufferCount_ == tokenBuffers_.size())
      tokenBuffers_.emplace_back();
    std::vector<Token> &tokens = tokenBuffers_[usedBufferCount_++];
    tokens.clear();
    return tokens;
  }

  void recycleTokenBuffers() { usedBufferCount_ = 0; }
  void reset() { memory_.Reset(); }

private:
  llvm::BumpPtrAllocator memory_;
  std::deque<std::vector<Token>> tokenBuffers_;
  size_t usedBufferCount_ = 0;
};

} // namespace tracelsp
