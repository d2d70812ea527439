// A flat, position-independent container of arrays. The same bytes are used in memory and in the
// cache, with no deserialization.
//
// Layout: a 32-bit array count, a 32-bit byte size for each array, then the arrays, each aligned to
// 8 bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace tracelsp {

/// The offset and size of a string in a blob's character array.
struct Slice {
  uint32_t offset = 0;
  uint32_t size = 0;

  std::string_view in(std::string_view characters) const {
    return {characters.data() + offset, size};
  }
};

/// Appends `text` to `characters` and returns its slice.
inline Slice append(std::string &characters, std::string_view text) {
  const Slice slice = {static_cast<uint32_t>(characters.size()),
                       static_cast<uint32_t>(text.size())};
  characters += text;
  return slice;
}

/// Immutable and cheap to copy. Every array of the default blob is empty.
class Blob {
public:
  Blob() = default;
  /// Wraps `bytes`, which must be 8-byte aligned and valid for the lifetime of `owner`.
  Blob(std::string_view bytes, std::shared_ptr<const void> owner)
      : bytes_(bytes), owner_(std::move(owner)) {}

  /// Copies `arrays` into a new blob. `getBytes` converts a container to an argument.
  static Blob pack(std::initializer_list<std::string_view> arrays);

  /// The size is a multiple of 8.
  std::string_view getBytes() const { return bytes_; }

  std::string_view getCharacters(unsigned index) const {
    if (bytes_.empty())
      return {};
    const auto *header = reinterpret_cast<const uint32_t *>(bytes_.data());
    size_t offset = alignSize((size_t{header[0]} + 1) * sizeof(uint32_t));
    for (unsigned previous = 0; previous < index; ++previous)
      offset += alignSize(header[1 + previous]);
    return {bytes_.data() + offset, header[1 + index]};
  }

  template <typename T>
  std::span<const T> getArray(unsigned index) const {
    const std::string_view bytes = getCharacters(index);
    return {reinterpret_cast<const T *>(bytes.data()), bytes.size() / sizeof(T)};
  }

  static constexpr size_t alignSize(size_t size) { return (size + 7) & ~size_t{7}; }

private:
  std::string_view bytes_;
  std::shared_ptr<const void> owner_;
};

template <typename Array>
std::string_view getBytes(const Array &array) {
  return {reinterpret_cast<const char *>(array.data()), array.size() * sizeof(*array.data())};
}

} // namespace tracelsp
