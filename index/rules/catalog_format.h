// Converts the format of a catalog entry to patterns. A pattern has only flat choices, so a format
// whose alternatives contain placeholders yields one pattern for each combination.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

enum class CatalogDialect : uint8_t {
  Guess,         ///< Inferred from each format.
  Printf,        ///< `%s`
  Braces,        ///< `{}` or `{0}`
  MessageFormat, ///< `{0,number}`, with apostrophes as quotes.
  TableGen,      ///< `%0`, `%select{a|b}1`
  Numbered,      ///< `%1` is the first argument.
  Percent,       ///< Each `%` is the next argument.
  Plain,
};
/// The values of a catalog rule's `dialect`.
inline constexpr auto catalogDialectNames = std::to_array<std::string_view>(
    {"guess", "printf", "braces", "messageformat", "tablegen", "numbered", "percent", "plain"});

struct CatalogPlaceholder {
  unsigned argument = 0; ///< 0-based; out of range if the placeholder takes no argument.
  std::string spec;
};

struct CatalogPattern {
  std::string pattern; ///< See model/pattern.h.
  std::vector<CatalogPlaceholder> placeholders;

  /// Returns the placeholders as model/pattern.h encodes them. The expression of an argument that
  /// `arguments` lacks is its spec.
  std::string encodePlaceholders(std::span<const std::string> arguments) const;
};

/// Beyond this count, further alternatives become a placeholder for any text.
inline constexpr size_t maxCatalogPatternCount = 32;

/// Returns a dialect other than `Guess`.
CatalogDialect guessCatalogDialect(std::string_view format);

/// Returns from 1 to `maxCatalogPatternCount` patterns. `format` may contain any bytes.
std::vector<CatalogPattern> expandCatalogFormat(std::string_view format, CatalogDialect dialect);

} // namespace tracelsp
