#include "index/model/level.h"

namespace tracelsp {

std::string_view getLevelName(Level level) {
  return levelNames[static_cast<unsigned>(level)];
}

std::optional<Level> parseLevel(std::string_view name) {
  for (unsigned level = 0; level < levelCount; ++level)
    if (levelNames[level] == name)
      return static_cast<Level>(level);
  return std::nullopt;
}

} // namespace tracelsp
