// Checks that the text of a log does not depend on how its bytes are split into blocks, and that
// the fields of each line lie in it, in order.
#include "index/log/log_text_decoder.h"
#include "index/resolve/decode/printed_fields.h"
#include "tests/fuzz/fuzz_support.h"

#include <llvm/ADT/StringExtras.h>

#include <string>

namespace {

tracelsp::Result<std::string> decodeInBlocks(std::string_view bytes, size_t blockSize) {
  tracelsp::LogTextDecoder decoder;
  std::string text;
  for (size_t offset = 0; offset < bytes.size(); offset += blockSize)
    if (const auto result = decoder.decodeBlock(bytes.substr(offset, blockSize), text); !result)
      return std::unexpected(result.error());
  return decoder.decodeBlock({}, text).transform([&] { return text; });
}

void checkPrintedFields(std::string_view line) {
  using namespace tracelsp::resolve;
  llvm::BumpPtrAllocator arena;
  const PrintedFields fields = findPrintedFields({line}, arena);
  size_t previousBegin = 0;
  for (const PrintedField &field : fields) {
    tracelsp::checkInvariant(previousBegin <= field.span.begin &&
                             field.span.begin < field.span.end && field.span.end <= line.size());
    tracelsp::checkInvariant(field.key.empty() || findFieldByKey(fields, field.key, {}) != nullptr);
    previousBegin = field.span.begin;
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const std::string_view bytes = tracelsp::toStringView(data, size);
  const auto whole = decodeInBlocks(bytes, size + 1);
  const auto split = decodeInBlocks(bytes, 1 + size % 7);
  tracelsp::checkInvariant(!whole || (split == *whole && !whole->contains(std::string(2, 0))));
  for (const llvm::StringRef line : llvm::split(bytes, '\n'))
    checkPrintedFields(line);
  return 0;
}
