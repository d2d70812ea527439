// Decides the level of a message. The other components only collect the evidence.
#pragma once

#include "index/model/level.h"
#include "index/rules/level_inference.h"

#include <optional>

namespace tracelsp {

struct LevelDecision {
  Level level = Level::Print;
  bool isDefault = false; ///< More specific evidence may override `level`.
};

/// The evidence from the macros, guards and conditions around a call.
struct EnclosingLevels {
  std::optional<Level> wrapper;    ///< From the names and arguments of the expanded macros.
  std::optional<Level> guard;      ///< From a `guard` rule, an `if` or an `#if`.
  std::optional<Level> macroGuard; ///< From the name of a debug macro that has no rule.
  bool isWrapperExplicit = false;  ///< A name or an argument states `wrapper`.
  bool isThrown = false;           ///< In the operand of `throw`.
  bool isInSelectedBranch = false; ///< In a macro's branch that tests for the caller's constant.
};

struct LevelEvidence {
  LevelDecision rule;
  std::optional<Level> argument; ///< From a constant in the arguments or before the format.
  EnclosingLevels enclosing;
  std::optional<LevelDecision> group; ///< The level of the group that the call belongs to.
  bool isStored = false;              ///< The text is written to a buffer.
  bool isInExpansion = false;         ///< The callee is spelled in a macro body.
};

LevelDecision decideLevel(const LevelEvidence &evidence);

/// Returns true if the caller selected a macro's branch for warnings or errors. Such a message
/// inherits neither the level nor the enable condition of the macro.
bool isSelectedErrorBranch(const LevelEvidence &evidence);

/// The evidence for the default level of the calls of a wrapper function.
struct WrapperLevelEvidence {
  LevelDecision body; ///< The level at which the body prints the format parameter.
  NameHint name;
  bool hasLevelParameter = false;
  bool hasEnableCondition = false;
  bool isVariadic = true; ///< Otherwise the name describes the function's work, not its output.
};

LevelDecision decideWrapperLevel(const WrapperLevelEvidence &evidence);

} // namespace tracelsp
