#include "index/frontend/generic/extract/text_variables.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace tracelsp::generic {
namespace {

constexpr size_t maxBranchCount = 8;

/// `locals` are the assignments of one variable in the function of `use`.
llvm::SmallVector<VariableText, 2> findLocalTexts(std::span<const Root *const> locals,
                                                  const Root &use) {
  const auto alwaysPrecedesUse = [&](const Root *root) { return use.firstToken < root->blockEnd; };
  llvm::SmallVector<VariableText, 2> texts;
  const Root *appended = nullptr;
  for (const Root *root :
       llvm::reverse(std::span(locals.begin(), std::ranges::lower_bound(locals, &use)))) {
    if (!alwaysPrecedesUse(root) && use.firstToken < root->joinToken)
      continue;
    if (root->usage == RootUsage::Appended) {
      if (appended != nullptr || !texts.empty())
        return {};
      appended = root;
      continue;
    }
    if (appended != nullptr)
      texts.push_back({root, appended});
    if (appended == nullptr || !alwaysPrecedesUse(appended))
      texts.push_back({root});
    if (texts.size() > maxBranchCount)
      return {};
    if (alwaysPrecedesUse(root))
      break;
  }
  std::ranges::reverse(texts);
  return texts;
}

} // namespace

llvm::SmallVector<VariableText, 2> findVariableTexts(Expression variable) {
  const CodeUnit &unit = *variable.frame->unit;
  const Root &use = *variable.root;
  if (variable.is(NodeKind::Name) && use.function != noFunction)
    if (const auto locals = unit.getAssignments(variable.getText(), use.function); !locals.empty())
      return findLocalTexts(locals, use);
  const auto globals = unit.getAssignments(variable.getText(), noFunction);
  if (globals.size() == 1 && globals.front()->usage == RootUsage::Assigned &&
      globals.front() != &use)
    return {{globals.front()}};
  return {};
}

} // namespace tracelsp::generic
