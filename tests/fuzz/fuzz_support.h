// Helpers shared by the fuzz targets.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <source_location>
#include <string_view>

namespace tracelsp {

inline std::string_view toStringView(const uint8_t *data, size_t size) {
  return {reinterpret_cast<const char *>(data), size};
}

/// Aborts if `condition` is false, in every build type.
inline void checkInvariant(bool condition,
                           std::source_location location = std::source_location::current()) {
  if (condition)
    return;
  std::fprintf(stderr, "%s:%u: invariant violated\n", location.file_name(), location.line());
  std::abort();
}

} // namespace tracelsp
