// The severity of a message.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace tracelsp {

/// The log levels, then `Print` for plain output and `Text` for any other natural-language literal.
enum class Level : uint8_t { Trace, Debug, Info, Warning, Error, Fatal, Print, Text };
inline constexpr unsigned levelCount = 8;
inline constexpr std::array<std::string_view, levelCount> levelNames = {
    "trace", "debug", "info", "warning", "error", "fatal", "print", "text"};

constexpr bool isLogLevel(Level level) {
  return level < Level::Print;
}

std::string_view getLevelName(Level level);
std::optional<Level> parseLevel(std::string_view name);

} // namespace tracelsp
