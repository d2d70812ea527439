// The order in which one function can execute its messages and calls, for any language.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <string>
#include <vector>

namespace tracelsp {

enum class FlowNodeKind : uint8_t {
  Entry,
  Exit,
  Junction, ///< A point where paths split or join.
  Message,
  Call,
};

struct FlowNode {
  FlowNodeKind kind = FlowNodeKind::Junction;
  /// For `Message`: the indices in the file of the messages that start at one source position.
  uint32_t firstMessage = 0;
  uint32_t messageCount = 0;
  std::string callee; ///< For `Call`: the unqualified name.
  llvm::SmallVector<uint32_t, 2> successors;
};

/// No condition is evaluated, so a path may be infeasible. A message in code that could not be
/// parsed has no node.
struct ControlFlowGraph {
  static constexpr uint32_t entryNode = 0;
  static constexpr uint32_t exitNode = 1;

  std::vector<FlowNode> nodes;
};

} // namespace tracelsp
