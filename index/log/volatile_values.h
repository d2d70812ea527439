// Recognizes the values that differ between equal runs: times, durations, addresses and ids.
#pragma once

#include "index/model/message.h"

#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace tracelsp {

/// What an expression's name, its conversion and the text around its placeholder imply.
enum class Volatility : uint8_t { Stable, Unknown, Volatile };

/// Caches the volatility of expressions: use one for each thread, and reuse it.
class StableValueHasher {
public:
  /// Returns nothing if `expression` is volatile in `statement`. The hash omits the volatile tokens
  /// of `text`, unless it is a single token of a stable expression: dates, times, durations,
  /// addresses, hashes, ephemeral ports and the names of temporary files.
  std::optional<uint32_t> hashValue(const Message &statement, std::string_view expression,
                                    std::string_view text);

private:
  llvm::DenseMap<std::pair<const MessageRecord *, const char *>, Volatility> volatilities_;
  std::string maskedText_;
};

} // namespace tracelsp
