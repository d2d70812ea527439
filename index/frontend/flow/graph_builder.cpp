#include "index/frontend/flow/graph_builder.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/SaveAndRestore.h>

#include <utility>

namespace tracelsp {
namespace {

class FlowGraphBuilder {
public:
  ControlFlowGraph buildGraph(const FlowStatement &body) && {
    current_ = addNode({.kind = FlowNodeKind::Entry});
    targets_.onReturn = targets_.onThrow = addNode({.kind = FlowNodeKind::Exit});
    addStatement(body);
    jumpTo(ControlFlowGraph::exitNode);
    return std::move(graph_);
  }

private:
  static constexpr uint32_t noNode = UINT32_MAX;

  struct JumpTargets {
    uint32_t onBreak = noNode;
    uint32_t onContinue = noNode;
    uint32_t onReturn = noNode;
    uint32_t onThrow = noNode;
    uint32_t switchDispatch = noNode;
  };

  struct ClosureNodes {
    uint32_t entry = noNode;
    uint32_t exit = noNode;
  };

  uint32_t addNode(FlowNode node = {}) {
    graph_.nodes.push_back(std::move(node));
    return graph_.nodes.size() - 1;
  }

  void addEdge(uint32_t from, uint32_t to) {
    if (from != noNode && to != noNode)
      graph_.nodes[from].successors.push_back(to);
  }

  uint32_t continueAt(uint32_t node) {
    addEdge(current_, node);
    return current_ = node;
  }

  void jumpTo(uint32_t node) { addEdge(std::exchange(current_, noNode), node); }

  uint32_t getLabelNode(std::string_view name) {
    const auto [label, isNew] = labels_.try_emplace(name, noNode);
    if (isNew)
      label->second = addNode();
    return label->second;
  }

  void addChildren(const FlowStatement &parent) {
    for (const FlowStatement &child : parent.children)
      addStatement(child);
  }

  void addStatement(const FlowStatement &statement) {
    switch (statement.kind) {
      using enum FlowStatementKind;
    case Sequence:
    case MacroCall:
      return addChildren(statement);
    case Closure:
      return addClosure(statement);
    case Choice:
      return addChoice(statement);
    case Loop:
      return addLoop(statement);
    case Switch:
      return addSwitch(statement);
    case Try:
      return addTry(statement);
    case Default:
      hasDefault_ = true;
      [[fallthrough]];
    case Case:
      return addEdge(targets_.switchDispatch, continueAt(addNode()));
    case Label:
      continueAt(getLabelNode(statement.name));
      return;
    case Message:
      return addMessage(statement);
    case Call:
      return addCall(statement);
    case Goto:
      return jumpTo(getLabelNode(statement.name));
    // Without a target, the loop is hidden in a macro, and execution continues after it.
    case Break:
      return targets_.onBreak == noNode ? void() : jumpTo(targets_.onBreak);
    case Continue:
      return targets_.onContinue == noNode ? void() : jumpTo(targets_.onContinue);
    case Return:
      return jumpTo(targets_.onReturn);
    case Throw:
      return jumpTo(targets_.onThrow);
    case Terminate:
      return jumpTo(noNode);
    }
  }

  void addMessage(const FlowStatement &statement) {
    const uint32_t bypass = statement.isConditional ? continueAt(addNode()) : noNode;
    continueAt(addNode({.kind = FlowNodeKind::Message,
                        .firstMessage = statement.anchor.firstMessage,
                        .messageCount = statement.anchor.messageCount}));
    if (bypass != noNode)
      addEdge(bypass, continueAt(addNode()));
  }

  void addCall(const FlowStatement &call) {
    if (const auto closure = closures_.find(call.name); closure != closures_.end()) {
      jumpTo(closure->second.entry);
      current_ = closure->second.exit;
      continueAt(addNode());
      return;
    }
    continueAt(addNode({.kind = FlowNodeKind::Call, .callee = std::string(call.name)}));
    if (targets_.onThrow != ControlFlowGraph::exitNode)
      addEdge(current_, targets_.onThrow);
  }

  void addClosure(const FlowStatement &closure) {
    const uint32_t definition = continueAt(addNode());
    const ClosureNodes nodes = {addNode(), addNode()};
    const llvm::SaveAndRestore targets(
        targets_, JumpTargets{.onReturn = nodes.exit, .onThrow = targets_.onThrow});
    current_ = nodes.entry;
    addChildren(closure);
    jumpTo(nodes.exit);
    current_ = definition;
    if (closure.name.empty()) {
      addEdge(definition, nodes.entry);
      addEdge(nodes.exit, definition);
    } else {
      closures_[closure.name] = nodes;
    }
  }

  void addChoice(const FlowStatement &choice) {
    const uint32_t split = continueAt(addNode());
    const uint32_t join = addNode();
    for (const FlowStatement &branch : choice.children) {
      current_ = split;
      addStatement(branch);
      jumpTo(join);
    }
    current_ = join;
  }

  void addLoop(const FlowStatement &loop) {
    const uint32_t test = addNode();
    const uint32_t body = addNode();
    const uint32_t end = addNode();
    jumpTo(loop.loop.testsFirst ? test : body);
    current_ = test;
    addStatement(loop.children[0]);
    continueAt(addNode());
    if (loop.loop.testCanPass)
      addEdge(current_, body);
    if (loop.loop.testCanFail)
      addEdge(current_, end);

    const llvm::SaveAndRestore targets(targets_);
    targets_.onBreak = end;
    targets_.onContinue = test;
    current_ = body;
    addStatement(loop.children[1]);
    jumpTo(test);
    current_ = end;
  }

  void addSwitch(const FlowStatement &statement) {
    const llvm::SaveAndRestore targets(targets_);
    const llvm::SaveAndRestore hasDefault(hasDefault_, false);
    targets_.switchDispatch = addNode();
    targets_.onBreak = addNode();
    jumpTo(targets_.switchDispatch);
    addChildren(statement);
    if (!hasDefault_)
      addEdge(targets_.switchDispatch, targets_.onBreak);
    continueAt(targets_.onBreak);
  }

  void addTry(const FlowStatement &statement) {
    const uint32_t dispatch = addNode();
    const uint32_t end = addNode();
    addEdge(continueAt(addNode()), dispatch);
    const uint32_t outerDispatch = std::exchange(targets_.onThrow, dispatch);
    for (const FlowStatement &block : statement.children) {
      addStatement(block);
      jumpTo(end);
      targets_.onThrow = outerDispatch;
      current_ = dispatch;
    }
    current_ = end;
  }

  ControlFlowGraph graph_;
  uint32_t current_ = noNode; ///< The predecessor of the next statement; `noNode` after a jump.
  JumpTargets targets_;
  bool hasDefault_ = false; ///< For the innermost `Switch`.
  llvm::StringMap<uint32_t> labels_;
  llvm::StringMap<ClosureNodes> closures_;
};

} // namespace

ControlFlowGraph buildControlFlowGraph(const FlowStatement &body) {
  return FlowGraphBuilder().buildGraph(body);
}

} // namespace tracelsp
