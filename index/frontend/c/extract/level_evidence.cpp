#include "index/frontend/c/extract/level_evidence.h"

namespace tracelsp {
namespace {

LevelDecision getCallLevel(const LevelEvidence &evidence) {
  return evidence.argument ? LevelDecision{*evidence.argument} : evidence.rule;
}

/// Returns the enclosing level that overrides `callLevel`, if any. The call site has precedence
/// over a macro body: `foo_dbg` is a debug message even if it expands to `pr_info`.
std::optional<Level> findInheritedLevel(const LevelEvidence &evidence, LevelDecision callLevel) {
  const EnclosingLevels &enclosing = evidence.enclosing;
  const bool isPlainOutput = callLevel.level == Level::Print;
  if (evidence.isInExpansion && enclosing.isWrapperExplicit)
    return enclosing.wrapper;
  if (isPlainOutput && enclosing.isThrown)
    return Level::Error;
  if (evidence.isStored)
    return std::nullopt;
  if (enclosing.guard && (callLevel.isDefault || isPlainOutput))
    return enclosing.guard;
  if (isPlainOutput)
    return evidence.isInExpansion ? enclosing.wrapper : enclosing.macroGuard;
  return std::nullopt;
}

} // namespace

bool isSelectedErrorBranch(const LevelEvidence &evidence) {
  const Level level = getCallLevel(evidence).level;
  return evidence.enclosing.isInSelectedBranch && isLogLevel(level) && level >= Level::Warning;
}

LevelDecision decideLevel(const LevelEvidence &evidence) {
  if (evidence.group)
    return *evidence.group;
  const LevelDecision callLevel = getCallLevel(evidence);
  const std::optional<Level> inherited =
      isSelectedErrorBranch(evidence) ? std::nullopt : findInheritedLevel(evidence, callLevel);
  if (!inherited)
    return callLevel;
  return {*inherited, evidence.isInExpansion && !evidence.enclosing.isWrapperExplicit &&
                          !evidence.enclosing.guard};
}

LevelDecision decideWrapperLevel(const WrapperLevelEvidence &evidence) {
  const NameHint &name = evidence.name;
  LevelDecision decision = evidence.body;
  if (!evidence.isVariadic && !decision.isDefault)
    return decision;
  if (decision.level == Level::Trace && evidence.hasEnableCondition && name.level <= Level::Info)
    decision.isDefault = false;
  else if (name.level && !(evidence.hasLevelParameter && name.level == Level::Error))
    decision = {*name.level};
  else if (name.getWrapperLevel() && (decision.level == Level::Print || evidence.hasLevelParameter))
    decision.level = *name.getWrapperLevel();
  if (name.isFormatter || (name.isPrinter && !name.getWrapperLevel() && decision.isDefault))
    decision.level = Level::Print;
  return decision;
}

} // namespace tracelsp
