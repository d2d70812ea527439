#include "index/frontend/generic/extract/code_unit.h"

#include <algorithm>

namespace tracelsp::generic {

CodeUnit::CodeUnit(const Blob &blob) : ScannedCode(blob), blob_(blob) {
  for (const Root &root : roots)
    if (root.target.size > 0)
      assignments_[{root.usage == RootUsage::AssignedToMember ? noFunction : root.function,
                    getString(root.target)}]
          .push_back(&root);
}

std::span<const Root *const> CodeUnit::getAssignments(std::string_view name,
                                                      uint32_t function) const {
  const auto found = assignments_.find({function, name});
  return found == assignments_.end() ? std::span<const Root *const>() : found->second;
}

const Root *CodeUnit::findPrecedingAssignment(std::string_view name, uint32_t function,
                                              const Root &use) const {
  const std::span<const Root *const> assignments = getAssignments(name, function);
  const auto next = std::ranges::lower_bound(assignments, &use);
  return next == assignments.begin() ? nullptr : next[-1];
}

} // namespace tracelsp::generic
