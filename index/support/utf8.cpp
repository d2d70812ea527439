#include "index/support/utf8.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace tracelsp {
namespace {

size_t getUtf16UnitCount(size_t byteCount) {
  return byteCount == 4 ? 2 : 1;
}

} // namespace

size_t getCharacterSize(std::string_view text) {
  const auto *bytes = reinterpret_cast<const llvm::UTF8 *>(text.data());
  const auto isContinuation = [&](size_t index) {
    return index < text.size() && (bytes[index] & 0xC0) == 0x80;
  };
  // After these lead bytes, which start nearly all text, every continuation byte is valid.
  if (bytes[0] >= 0xC2 && bytes[0] <= 0xDF && isContinuation(1))
    return 2;
  if (bytes[0] >= 0xE1 && bytes[0] <= 0xEC && isContinuation(1) && isContinuation(2))
    return 3;
  return bytes[0] < 0x80 ? 1 : llvm::getUTF8SequenceSize(bytes, bytes + text.size());
}

bool isValidUtf8(std::string_view text) {
  constexpr size_t blockSize = 64;
  for (size_t offset = 0; offset < text.size();) {
    if (text.size() - offset >= blockSize) {
      std::array<uint64_t, blockSize / sizeof(uint64_t)> words;
      std::memcpy(words.data(), text.data() + offset, blockSize);
      if (((words[0] | words[1] | words[2] | words[3] | words[4] | words[5] | words[6] | words[7]) &
           0x8080808080808080) == 0) {
        offset += blockSize;
        continue;
      }
    }
    for (const size_t end = std::min(offset + blockSize, text.size()); offset < end;) {
      const size_t byteCount = getCharacterSize(text.substr(offset));
      if (byteCount == 0)
        return false;
      offset += byteCount;
    }
  }
  return true;
}

size_t getUtf16Size(std::string_view text) {
  size_t unitCount = 0;
  while (!text.empty()) {
    const size_t byteCount = std::max<size_t>(getCharacterSize(text), 1);
    unitCount += getUtf16UnitCount(byteCount);
    text.remove_prefix(byteCount);
  }
  return unitCount;
}

size_t convertUtf16ToByteOffset(std::string_view text, size_t unitCount) {
  size_t offset = 0;
  while (offset < text.size()) {
    const size_t byteCount = std::max<size_t>(getCharacterSize(text.substr(offset)), 1);
    if (getUtf16UnitCount(byteCount) > unitCount)
      break;
    unitCount -= getUtf16UnitCount(byteCount);
    offset += byteCount;
  }
  return offset;
}

bool hasUtf16ByteOrderMark(std::string_view bytes) {
  return llvm::hasUTF16ByteOrderMark({bytes.data(), bytes.size()});
}

Result<std::string> decodeUtf16(std::string_view bytes) {
  std::string text;
  if (!llvm::convertUTF16ToUTF8String(llvm::ArrayRef(bytes.data(), bytes.size()), text))
    return makeError("invalid UTF-16: an odd byte count or an unpaired surrogate");
  return text;
}

} // namespace tracelsp
