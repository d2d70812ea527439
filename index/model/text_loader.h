// Gives access to the source text of an indexed file, which the index does not store.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace tracelsp {

struct IndexedFile;

/// Returns the UTF-8 text from which `file` was indexed, or nothing if it has changed since or
/// cannot be read. Any thread may call it, and many files may share one.
using TextLoader = std::function<std::optional<std::string>(const IndexedFile &file)>;

/// Returns a loader for one file, which keeps `text` alive.
inline std::shared_ptr<const TextLoader>
makeMemoryTextLoader(std::shared_ptr<const std::string> text) {
  return std::make_shared<const TextLoader>(
      [text = std::move(text)](const IndexedFile &) { return std::optional(*text); });
}

} // namespace tracelsp
