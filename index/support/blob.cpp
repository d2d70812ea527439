#include "index/support/blob.h"

#include <algorithm>

namespace tracelsp {

Blob Blob::pack(std::initializer_list<std::string_view> arrays) {
  const size_t headerSize = alignSize((arrays.size() + 1) * sizeof(uint32_t));
  size_t size = headerSize;
  for (const std::string_view array : arrays)
    size += alignSize(array.size());

  auto words = std::make_shared_for_overwrite<uint64_t[]>(size / sizeof(uint64_t));
  char *const bytes = reinterpret_cast<char *>(words.get());
  std::fill_n(bytes, headerSize, '\0');
  auto *header = reinterpret_cast<uint32_t *>(bytes);
  *header++ = static_cast<uint32_t>(arrays.size());
  char *cursor = bytes + headerSize;
  for (const std::string_view array : arrays) {
    *header++ = static_cast<uint32_t>(array.size());
    cursor = std::copy(array.begin(), array.end(), cursor);
    cursor = std::fill_n(cursor, alignSize(array.size()) - array.size(), '\0');
  }
  return {{bytes, size}, std::shared_ptr<const void>(words, bytes)};
}

} // namespace tracelsp
