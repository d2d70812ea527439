// Why a call was recognized as a message.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tracelsp {

inline constexpr std::string_view configFileName = ".tracelsp.json";

enum class OriginKind : uint8_t {
  None,          ///< The literal belongs to no recognized call.
  Configuration, ///< A rule in the user's configuration file.
  BuiltIn,       ///< A built-in rule; the detail is its family.
  Definition,    ///< The callee's definition; the detail is its path.
  CalleeName,    ///< The words of the callee's name.
  Format,        ///< A format with values, passed to an unknown callee.
  Stream,        ///< A `<<` expression on an unknown stream.
};

struct RuleOrigin {
  OriginKind kind = OriginKind::None;
  std::string_view detail;

  bool empty() const { return kind == OriginKind::None; }
  /// Returns the description that `tracelsp rules` prints, such as `built-in (linux)`.
  std::string toString() const;

  auto operator<=>(const RuleOrigin &) const = default;
};

} // namespace tracelsp
