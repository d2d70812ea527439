#include "index/frontend/c/scan/conditional_stack.h"

#include <llvm/ADT/StringRef.h>

namespace tracelsp {
namespace {

bool isDebugMacroName(llvm::StringRef macro) {
  return (macro.contains("DEBUG") || macro.contains("VERBOSE") || macro.contains("DBG")) &&
         !macro.contains("NDEBUG") && !macro.contains("NO_");
}

} // namespace

uint32_t ConditionalStack::applyDirective(const Directive &directive, uint32_t block) {
  using enum DirectiveKind;
  if (directive.kind == If) {
    open_.push_back({.startBlock = block});
    enterBranch(parseMacroCondition(directive));
    return block;
  }
  if (open_.empty())
    return block;

  OpenConditional &innermost = open_.back();
  if (!innermost.endBlock && !innermost.condition.isAlwaysFalse)
    innermost.endBlock = block;
  if (directive.kind == EndIf) {
    block = innermost.endBlock.value_or(innermost.startBlock);
    open_.pop_back();
    return block;
  }
  enterBranch(directive.kind == ElseIf
                  ? parseMacroCondition(directive)
                  : MacroCondition{innermost.condition.macro, !innermost.condition.isNegated});
  return innermost.startBlock;
}

void ConditionalStack::enterBranch(MacroCondition condition) {
  open_.back().condition = condition;
  open_.back().isDisabled =
      condition.isAlwaysFalse || (open_.size() > 1 && open_.end()[-2].isDisabled);
  const std::string_view outer = open_.size() > 1 ? open_.end()[-2].debugMacro : "";
  open_.back().debugMacro = isDebugMacroName(getRequiredMacro()) ? getRequiredMacro() : outer;
}

std::string_view ConditionalStack::getRequiredMacro() const {
  return open_.empty() || open_.back().condition.isNegated ? "" : open_.back().condition.macro;
}

} // namespace tracelsp
