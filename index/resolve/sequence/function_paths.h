// Shortest paths between the messages and calls of one function.
#pragma once

#include "index/model/control_flow_graph.h"
#include "index/resolve/rank/statement_groups.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

#include <bitset>
#include <optional>
#include <vector>

namespace tracelsp::resolve {

/// A hash of a statement's level, category and callee. A log is assumed to contain either all
/// executions of the statements of one class, or none.
using OutputClass = uint32_t;

inline OutputClass getOutputClass(Level level, NameHash category, NameHash callee) {
  return (category * 31 + callee) * levelCount + static_cast<uint32_t>(level);
}

/// Ordered by the skipped output first.
struct PathLength {
  /// The `skippedUnits` of one whole line. A statement that prints part of a line counts 1.
  static constexpr uint8_t unitsPerLine = 3;

  uint8_t skippedUnits = 0; ///< The output on the path that the log would contain.
  uint8_t branchCount = 0;  ///< Saturates.

  auto operator<=>(const PathLength &) const = default;
};

/// Not thread-safe: lengths are computed on demand and cached.
class FunctionPaths {
public:
  /// Selects the function's output classes that a log contains.
  using VisibilityMask = uint64_t;

  /// The messages of `function` that `graph` lacks are added as optional steps in source order.
  FunctionPaths(const IndexedFile &file, uint32_t function, std::optional<ControlFlowGraph> graph);

  /// `message` must be in the function.
  uint32_t findMessageNode(const Message &message) const;
  /// Returns a bounded number of the nodes that call a function with the unqualified name `callee`.
  llvm::SmallVector<uint32_t, 4> findCallNodes(NameHash callee) const;
  /// A fast test that is false for most functions that have no call node.
  bool mayCall(NameHash callee) const { return calleeFilter_[callee % calleeFilter_.size()]; }
  VisibilityMask getVisibilityMask(llvm::ArrayRef<OutputClass> visibleClasses) const;

  /// Returns the length of the shortest path with at least one edge, without its two ends, or
  /// nothing if every path skips several lines. If `isLineOpen`, output up to the first newline is
  /// part of the line that `from` printed, and is not skipped.
  std::optional<PathLength> findPathLength(uint32_t from, uint32_t to, VisibilityMask visibility,
                                           bool isLineOpen);
  /// Returns false for a node from which every path terminates or loops forever.
  bool reachesExit(uint32_t node) const { return nodes_[node].reachesExit; }

  /// Returns the approximate memory use.
  size_t getByteCount() const;

private:
  struct PathNode {
    llvm::SmallVector<uint32_t, 2> successors;
    VisibilityMask classBit = 0; ///< 0 unless it is a message that a log line would reveal.
    bool endsLine = false;
    bool isLogged = false; ///< It is a message with a log level.
    bool reachesExit = false;
  };

  void describeMessageNode(const Message &message, uint32_t node);
  void addMissingMessages(const IndexedFile &file, uint32_t function);
  void markNodesThatReachExit();
  std::vector<PathLength> computeLengths(uint32_t from, VisibilityMask visibility,
                                         bool isLineOpen) const;

  std::vector<PathNode> nodes_;
  std::vector<std::pair<Position, uint32_t>> messageNodes_; ///< Sorted.
  std::vector<std::pair<NameHash, uint32_t>> callNodes_;    ///< Sorted.
  /// No message prints a newline, so each logging call is assumed to end its own line.
  bool hasImplicitNewlines_ = true;
  std::bitset<512> calleeFilter_;
  llvm::SmallVector<OutputClass, 4> classes_; ///< By bit of `VisibilityMask`.
  llvm::DenseMap<std::pair<uint64_t, VisibilityMask>, std::vector<PathLength>> lengths_;
};

} // namespace tracelsp::resolve
