// The names of the checks in index/lint, which the configuration and the command line select.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace tracelsp {

enum class LintCheck : uint8_t {
  ArgumentCount,
  JoinedWords,
  MissingNewline,
  DuplicateText,
  SensitiveValue,
};

inline constexpr auto lintCheckNames = std::to_array<std::string_view>(
    {"argument-count", "joined-words", "missing-newline", "duplicate-text", "sensitive-value"});

/// Indexed by `LintCheck`.
using LintCheckSet = std::bitset<lintCheckNames.size()>;

inline constexpr LintCheckSet defaultLintChecks =
    1U << static_cast<unsigned>(LintCheck::ArgumentCount) |
    1U << static_cast<unsigned>(LintCheck::JoinedWords);

constexpr std::string_view getLintCheckName(LintCheck check) {
  return lintCheckNames[static_cast<size_t>(check)];
}

} // namespace tracelsp
