// Maps the lines of a log to the statements that printed them. docs/resolver-model.md explains the
// model.
#pragma once

#include "index/store/snapshot.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

namespace resolve {
class Weights;
} // namespace resolve

enum class Status : uint8_t { Exact, Ambiguous, Continuation, Approximate, Location, None };
std::string_view getStatusName(Status status);

/// The text that one placeholder printed.
struct Value {
  std::string_view expr;
  std::string value;
  /// False if the line does not show where the text starts or ends. For adjacent placeholders,
  /// `value` is then the text that they printed together.
  bool certain = true;
  /// The message that built the text.
  std::optional<Message> from;
};

/// One term of a match's score.
struct FeatureContribution {
  std::string_view name;
  float contribution = 0; ///< In bits.
};

struct Match {
  Message message;
  /// The byte range of the input line that the statement printed.
  uint32_t begin = 0;
  uint32_t end = 0;
  /// False on the second and later lines that one execution of the statement printed.
  bool startsHit = true;
  std::vector<Value> values;
  std::vector<Message> alternatives; ///< Best first.
  /// The messages that passed this one on, innermost first: a wrapper, a relay, the logger.
  std::vector<Message> via;
  /// The non-zero terms of the score. Filled only with `ResolveOptions::explain`.
  std::vector<FeatureContribution> features;
  /// False if the text may be from several executions of the statement, or from one.
  bool isHitCertain = true;
  /// Like `features`, for each of `alternatives`.
  std::vector<std::vector<FeatureContribution>> alternativeFeatures;
};

struct ResolvedLine {
  Status status = Status::None;
  std::vector<Match> matches; ///< One for each statement that built the line, left to right.
};

/// The number of lines after a line that can affect its result.
inline constexpr size_t resolveContext = 48;
/// The number of lines before a line that can affect its result; a printed value may be long.
inline constexpr size_t resolveHistory = 768;
/// A longer line is not read, and its status is `None`.
inline constexpr size_t maxLogLineBytes = size_t{16} << 20;
inline constexpr size_t maxAlternativeCount = 99;

struct ResolveOptions {
  bool values = true;   ///< Fills `Match::values`.
  bool explain = false; ///< Fills `Match::features`.
  /// Replaces the built-in weights, for fitting them. Must outlive the resolver.
  const resolve::Weights *weights = nullptr;
};

/// Holds caches and scratch memory: use one for each thread, and reuse it. `snapshot` must outlive
/// the resolver and its results.
class Resolver {
public:
  explicit Resolver(const Snapshot &snapshot, ResolveOptions options = {});
  ~Resolver();

  /// Returns one result for each of `lines`, which are consecutive in a log and contain no `\n`.
  std::vector<ResolvedLine> resolve(std::span<const std::string_view> lines);

  /// Calls `consume(index, result)` in order for `count` lines starting at `first`. The other lines
  /// are context and are read on demand. `result` is valid during the call.
  void resolve(std::span<const std::string_view> lines, size_t first, size_t count,
               llvm::function_ref<void(size_t, const ResolvedLine &)> consume);

private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

} // namespace tracelsp
