// Represents a source line that has no message, such as a stack frame's, as a `Message`. Renderers
// and hit counts then need no second type.
#pragma once

#include "index/model/message.h"

#include <map>
#include <mutex>

namespace tracelsp {

/// Thread-safe.
class LocationMessages {
public:
  /// Returns a message of level `Text` with an empty pattern at `position`. Its file is a
  /// one-message stand-in whose `original` is `file`. Calls with the same file and line return
  /// equal messages, which are valid for the lifetime of this object. `function` may be empty.
  Message intern(const IndexedFile &file, Position position, std::string_view function);

private:
  std::mutex mutex_;
  std::map<std::pair<const IndexedFile *, uint32_t>, IndexedFile> filesByLine_;
};

} // namespace tracelsp
