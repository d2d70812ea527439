// Tracks the open `#if` directives. Each branch starts in the block that contained the `#if`, and
// scanning continues in the block where the first branch other than `#if 0` ended. Branches that
// each open or close a brace therefore keep the block tree balanced.
#pragma once

#include "index/frontend/c/scan/directives.h"

#include <llvm/ADT/SmallVector.h>

namespace tracelsp {

class ConditionalStack {
public:
  /// Applies an `#if`, `#elif`, `#else` or `#endif` in `block`. Returns the block to continue in.
  uint32_t applyDirective(const Directive &directive, uint32_t block);

  /// Returns the macro that must be set for the innermost branch to be compiled, if there is one.
  std::string_view getRequiredMacro() const;
  /// Returns true if the innermost branch is compiled only when `macro` is undefined.
  bool requiresUndefined(std::string_view macro) const {
    return !open_.empty() && open_.back().condition.isNegated &&
           open_.back().condition.macro == macro;
  }
  /// Returns the innermost required macro, of all open branches, that is named like a debug option.
  std::string_view getDebugMacro() const { return open_.empty() ? "" : open_.back().debugMacro; }

  /// Returns true if an open branch is that of `#if 0`.
  bool isDisabled() const { return !open_.empty() && open_.back().isDisabled; }

private:
  struct OpenConditional {
    uint32_t startBlock = 0;
    std::optional<uint32_t> endBlock;
    MacroCondition condition;
    std::string_view debugMacro;
    bool isDisabled = false;
  };

  void enterBranch(MacroCondition condition);

  llvm::SmallVector<OpenConditional, 8> open_;
};

} // namespace tracelsp
