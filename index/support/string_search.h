#pragma once

#include <cstring>
#include <string_view>

namespace tracelsp {

/// Returns the offset after the last `byte` in `text`, or 0. Unlike `rfind`, it is vectorized.
inline size_t findAfterLast(std::string_view text, char byte) {
  const void *found = text.empty() ? nullptr : memrchr(text.data(), byte, text.size());
  return found == nullptr ? 0 : static_cast<const char *>(found) - text.data() + 1;
}

/// Returns the text after the last `separator`, or all of `text` if it has none.
inline std::string_view getLastComponent(std::string_view text, char separator) {
  return text.substr(findAfterLast(text, separator));
}

inline std::string_view getFileName(std::string_view path) {
  return getLastComponent(path, '/');
}

/// Returns the directory of `path` with its trailing `/`; empty at the root.
inline std::string_view getDirectory(std::string_view path) {
  return path.substr(0, path.size() - getFileName(path).size());
}

/// Returns the part of the file name after its last `.`; empty if it has none.
inline std::string_view getExtension(std::string_view path) {
  const size_t separator = path.find_last_of("./");
  return separator == std::string_view::npos || path[separator] == '/' ? std::string_view()
                                                                       : path.substr(separator + 1);
}

} // namespace tracelsp
