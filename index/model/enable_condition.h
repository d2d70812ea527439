// What a user must set for a message to be printed.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace tracelsp {

enum class EnableKind : uint8_t {
  CompilerFlag, ///< `-DTAPE_DEBUG`
  ProgramFlag,  ///< `--trace-gc`
  Setting,      ///< An environment variable, a configuration line or a control command.
  Condition,    ///< A source expression, such as `level >= 2`.
};

/// How two values of equal rank are combined for an option that can be given only once.
enum class MergeKind : uint8_t { Highest, List, BitMask };

/// How a term combines with the other terms of the same option. A higher rank replaces a lower one.
struct MergePolicy {
  uint16_t rank = 0;
  MergeKind kind = MergeKind::Highest;
  char separator = ','; ///< Between the values of a `MergeKind::List`.

  bool operator==(const MergePolicy &) const = default;
};

/// One requirement of an enable condition.
struct EnableTerm {
  EnableKind kind = EnableKind::Condition;
  /// May contain the variables below, which `Message::expandLocation` replaces.
  std::string_view text;
  /// The prefix of the option that `text` sets, such as `-debug-only=`; empty if it never merges.
  std::string_view option;
  MergePolicy merge;

  bool operator==(const EnableTerm &) const = default;
};

inline constexpr std::string_view pathVariable = "{path}";
inline constexpr std::string_view fileVariable = "{file}";
inline constexpr std::string_view linesVariable = "{lines}";

/// A conjunction of terms, outermost first. Empty if the message is always printed or if its
/// condition is unknown.
using EnableCondition = std::span<const EnableTerm>;

/// Returns true if a term of `condition` selects its message by line number.
bool dependsOnLine(EnableCondition condition);

/// Returns the terms separated by `; `. Leading long options are separated by a space.
std::string formatEnableCondition(EnableCondition condition);

} // namespace tracelsp
