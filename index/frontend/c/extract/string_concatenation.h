// Evaluates adjacent literals and string macros, such as `KERN_ERR PFX "at %" PRIx64 "\n"`.
#pragma once

#include "index/frontend/c/extract/callee_resolution.h"

namespace tracelsp {

struct Concatenation {
  /// A substring whose value depends on the build configuration.
  struct Gap {
    Tokens source;
    std::string choices; ///< For text under `#if`: the branches, separated by `marker::choiceOr`.
  };

  std::string text; ///< With `formatGap` for each gap.
  llvm::SmallVector<Gap, 2> gaps;
  const LevelConstant *level = nullptr; ///< The level constant before the text, if any.
  ArgumentList extraValues;             ///< The values that macros added after a comma.
  bool hasLiteral = false;
  /// False if an `#if` in the call selects some of the text, or a macro's definition was guessed.
  bool isCertain = true;
  ConditionalBranch branch = ConditionalBranch::Outside; ///< Of the last call-site literal.
  size_t nulOffset = std::string::npos;     ///< Where a C string ends, if before the end of `text`.
  size_t callSiteStart = std::string::npos; ///< The offset of the first call-site literal.

  bool usesCallSite() const { return callSiteStart != std::string::npos; }
};

/// Evaluates `tokens` into `out` and claims their literals. Returns false unless `tokens` consist
/// of literals and names and yield at least one literal.
bool concatenate(ExtractionState &state, Tokens tokens, const ExtractionContext &context,
                 Concatenation &out);

/// Appends the string that all `definitions` expand to. Returns false if there is no such string.
bool appendMacroString(ExtractionState &state, std::span<const Definition> definitions,
                       const ExtractionContext &context, Concatenation &out);

} // namespace tracelsp
