// The weights of weights.def, and the score that they give to a vector of features.
#pragma once

#include "index/resolve/decode/text_span.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace tracelsp::resolve {

enum class Weight : uint8_t {
#define WEIGHT(name, kind, value, isFitted) name,
#include "index/resolve/rank/weights.def"
#undef WEIGHT
};

enum class WeightKind : uint8_t { Text, Borrowed, Plausibility, Parameter };

struct WeightDefinition {
  std::string_view name;
  WeightKind kind;
  double defaultValue;
  bool isFitted; ///< False for a value that the model fixes.
};

inline constexpr auto weightDefinitions = std::to_array<WeightDefinition>({
#define WEIGHT(name, kind, value, isFitted) {#name, WeightKind::kind, value, isFitted},
#include "index/resolve/rank/weights.def"
#undef WEIGHT
});

using WeightVector = std::array<Bits, weightDefinitions.size()>;

class Weights {
public:
  constexpr Weights() {
    for (size_t index = 0; index < values_.size(); ++index)
      values_[index] = static_cast<Bits>(weightDefinitions[index].defaultValue);
  }

  Bits operator[](Weight weight) const { return values_[static_cast<size_t>(weight)]; }
  Bits &operator[](Weight weight) { return values_[static_cast<size_t>(weight)]; }
  auto operator<=>(const Weights &) const = default;

private:
  WeightVector values_ = {};
};

/// A weighted sum of features: the log odds of one hypothesis against "no statement".
struct Score {
  Bits total = 0;
  Bits text = 0;     ///< The part of `total` from features of kind `Text` or `Borrowed`.
  Bits borrowed = 0; ///< The part of `text` that is other patterns' text.
  /// If not null, receives each feature's contribution. Not owned, and shared by copies.
  WeightVector *contributions = nullptr;

  void add(const Weights &weights, Weight feature, Bits value = 1) {
    const auto index = static_cast<size_t>(feature);
    const Bits contribution = weights[feature] * value;
    total += contribution;
    if (weightDefinitions[index].kind <= WeightKind::Borrowed)
      text += contribution;
    if (weightDefinitions[index].kind == WeightKind::Borrowed)
      borrowed += contribution;
    if (contributions != nullptr)
      (*contributions)[index] += contribution;
  }

  /// Returns the log odds against the better of two explanations by "no statement": the text is
  /// there by chance, or the line only quotes it.
  Bits getMargin(const Weights &weights) const {
    const Bits againstChance = total - std::max<Bits>(borrowed - weights[Weight::BorrowingCost], 0);
    return std::min(againstChance, total - text + weights[Weight::QuotationCost]);
  }
};

} // namespace tracelsp::resolve
