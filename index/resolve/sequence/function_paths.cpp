#include "index/resolve/sequence/function_paths.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

namespace tracelsp::resolve {
namespace {

constexpr PathLength unreachableLength = {UINT8_MAX, UINT8_MAX};
constexpr unsigned maxSkippedUnits = 3 * PathLength::unitsPerLine;
constexpr size_t maxCallNodeCount = 8;
/// One search visits every node, so a larger graph is replaced by source order.
constexpr size_t maxGraphNodeCount = size_t{1} << 14;
/// A shorter word does not retrieve its statement, so the line would not be attributed.
constexpr size_t minRevealingWordBytes = 2;

} // namespace

FunctionPaths::FunctionPaths(const IndexedFile &file, uint32_t function,
                             std::optional<ControlFlowGraph> graph) {
  if (!graph || graph->nodes.size() > maxGraphNodeCount)
    graph.emplace().nodes.resize(2);
  nodes_.resize(graph->nodes.size());
  for (uint32_t index = 0; index < nodes_.size(); ++index) {
    FlowNode &node = graph->nodes[index];
    nodes_[index].successors = std::move(node.successors);
    if (node.kind == FlowNodeKind::Call)
      callNodes_.emplace_back(hashName(node.callee), index);
    else if (node.kind == FlowNodeKind::Message)
      describeMessageNode(Message(file, node.firstMessage), index);
  }
  for (const auto &[callee, node] : callNodes_)
    calleeFilter_.set(callee % calleeFilter_.size());
  std::ranges::sort(callNodes_);
  for (PathNode &node : nodes_)
    node.endsLine |= hasImplicitNewlines_ && node.isLogged;
  std::ranges::sort(messageNodes_);
  addMissingMessages(file, function);
  markNodesThatReachExit();
}

void FunctionPaths::describeMessageNode(const Message &message, uint32_t node) {
  messageNodes_.emplace_back(message.getRange().start, node);
  const LineFlow flow = message.getFlow();
  const std::string_view pattern = message.getPattern();
  if (flow == LineFlow::Stored || message.getLevel() == Level::Text || message.isAssertion() ||
      message.isData())
    return;
  nodes_[node].endsLine =
      flow == LineFlow::Record || flow == LineFlow::Starts || pattern.contains('\n');
  nodes_[node].isLogged = isLogLevel(message.getLevel());
  hasImplicitNewlines_ &= !pattern.contains('\n');
  if (flow == LineFlow::Continues || !hasWord(pattern, minRevealingWordBytes))
    return;
  const OutputClass outputClass = getOutputClass(
      message.getLevel(), hashName(message.getCategory()), hashName(message.getCallee()));
  const size_t bit = llvm::find(classes_, outputClass) - classes_.begin();
  if (bit == std::numeric_limits<VisibilityMask>::digits)
    return;
  if (bit == classes_.size())
    classes_.push_back(outputClass);
  nodes_[node].classBit = VisibilityMask{1} << bit;
}

void FunctionPaths::addMissingMessages(const IndexedFile &file, uint32_t function) {
  const std::span<const MessageRecord> records = file.getMessages();
  const Range range = file.getFunctions()[function].range;
  const auto getStart = [](const MessageRecord &record) { return record.range.start; };
  std::vector<Position> missing;
  for (auto record = std::ranges::lower_bound(records, range.start, {}, getStart);
       record != records.end() && record->range.start <= range.end; ++record)
    if (record->function == function &&
        (missing.empty() || missing.back() != record->range.start) &&
        !std::ranges::binary_search(messageNodes_, record->range.start, {},
                                    &std::pair<Position, uint32_t>::first))
      missing.push_back(record->range.start);
  if (missing.empty())
    return;

  uint32_t junction = ControlFlowGraph::entryNode;
  for (const Position position : missing) {
    const auto message = static_cast<uint32_t>(nodes_.size());
    nodes_.resize(message + 2);
    nodes_[junction].successors.append({message, message + 1});
    nodes_[message].successors = {message + 1};
    messageNodes_.emplace_back(position, message);
    junction = message + 1;
  }
  nodes_[junction].successors = {ControlFlowGraph::exitNode};
  std::ranges::sort(messageNodes_);
}

void FunctionPaths::markNodesThatReachExit() {
  std::vector<llvm::SmallVector<uint32_t, 2>> predecessors(nodes_.size());
  for (uint32_t node = 0; node < nodes_.size(); ++node)
    for (const uint32_t successor : nodes_[node].successors)
      predecessors[successor].push_back(node);
  for (llvm::SmallVector<uint32_t> pending = {ControlFlowGraph::exitNode}; !pending.empty();) {
    const uint32_t node = pending.pop_back_val();
    if (!std::exchange(nodes_[node].reachesExit, true))
      pending.append(predecessors[node]);
  }
}

uint32_t FunctionPaths::findMessageNode(const Message &message) const {
  const auto entry = std::ranges::lower_bound(messageNodes_, message.getRange().start, {},
                                              &std::pair<Position, uint32_t>::first);
  return entry == messageNodes_.end() ? ControlFlowGraph::exitNode : entry->second;
}

llvm::SmallVector<uint32_t, 4> FunctionPaths::findCallNodes(NameHash callee) const {
  llvm::SmallVector<uint32_t, 4> found;
  for (auto entry = std::ranges::lower_bound(callNodes_, std::pair(callee, 0U));
       entry != callNodes_.end() && entry->first == callee && found.size() < maxCallNodeCount;
       ++entry)
    found.push_back(entry->second);
  return found;
}

FunctionPaths::VisibilityMask
FunctionPaths::getVisibilityMask(llvm::ArrayRef<OutputClass> visibleClasses) const {
  VisibilityMask mask = 0;
  for (size_t bit = 0; bit < classes_.size(); ++bit)
    if (llvm::is_contained(visibleClasses, classes_[bit]))
      mask |= VisibilityMask{1} << bit;
  return mask;
}

std::vector<PathLength> FunctionPaths::computeLengths(uint32_t from, VisibilityMask visibility,
                                                      bool isLineOpen) const {
  // Dijkstra's algorithm over pairs of a node and whether the first line is still open.
  struct SearchState {
    PathLength length;
    uint32_t node = 0;
    bool isLineOpen = false;

    auto operator<=>(const SearchState &) const = default;
  };
  std::priority_queue<SearchState, std::vector<SearchState>, std::greater<>> queue;
  std::vector<PathLength> lengths(nodes_.size(), unreachableLength);
  std::vector<std::array<bool, 2>> isVisited(nodes_.size());
  const auto pushSuccessors = [&](SearchState state) {
    const auto &successors = nodes_[state.node].successors;
    state.length.branchCount += successors.size() > 1 && state.length.branchCount < UINT8_MAX;
    for (const uint32_t successor : successors)
      if (!isVisited[successor][state.isLineOpen])
        queue.push({state.length, successor, state.isLineOpen});
  };
  for (pushSuccessors({{}, from, isLineOpen}); !queue.empty();) {
    SearchState state = queue.top();
    queue.pop();
    if (std::exchange(isVisited[state.node][state.isLineOpen], true))
      continue;
    lengths[state.node] = std::min(lengths[state.node], state.length);
    const PathNode &node = nodes_[state.node];
    if (!state.isLineOpen && (node.classBit & visibility) != 0)
      state.length.skippedUnits += node.endsLine ? PathLength::unitsPerLine : 1;
    state.isLineOpen &= !node.endsLine;
    if (state.length.skippedUnits <= maxSkippedUnits)
      pushSuccessors(state);
  }
  return lengths;
}

std::optional<PathLength> FunctionPaths::findPathLength(uint32_t from, uint32_t to,
                                                        VisibilityMask visibility,
                                                        bool isLineOpen) {
  isLineOpen &= !(hasImplicitNewlines_ && nodes_[from].isLogged);
  std::vector<PathLength> &lengths = lengths_[{uint64_t{from} * 2 + isLineOpen, visibility}];
  if (lengths.empty())
    lengths = computeLengths(from, visibility, isLineOpen);
  return lengths[to] == unreachableLength ? std::nullopt : std::optional(lengths[to]);
}

size_t FunctionPaths::getByteCount() const {
  return sizeof(*this) + lengths_.getMemorySize() +
         nodes_.size() * (sizeof(PathNode) + lengths_.size() * sizeof(PathLength));
}

} // namespace tracelsp::resolve
