#include "index/frontend/flow/control_flow_reader.h"
#include "tests/index/support/tree.h"

#include <gmock/gmock.h>

#include <set>

namespace tracelsp {
namespace {

/// Returns `node>successors` for the entry and for each message and call of the first function of
/// `source`. Successors skip junctions; `^` is the entry and `$` the exit.
std::string describeFunction(const std::string &source) {
  const Snapshot snapshot = indexTree({{"a.cpp", source}});
  const IndexedFile &file = *snapshot.find("a.cpp");
  const std::optional<ControlFlowGraph> graph = ControlFlowReader().readGraph(file, 0);
  if (!graph)
    return "no graph";
  const auto getLabel = [&](const FlowNode &node) -> std::string {
    if (node.kind == FlowNodeKind::Message)
      return std::string(Message(file, node.firstMessage).getPattern().substr(0, 1));
    if (node.kind == FlowNodeKind::Call)
      return node.callee + "()";
    return node.kind == FlowNodeKind::Entry ? "^" : "$";
  };
  std::string description;
  for (const FlowNode &node : graph->nodes) {
    if (node.kind == FlowNodeKind::Junction || node.kind == FlowNodeKind::Exit)
      continue;
    std::set<std::string> labels;
    std::set<uint32_t> visited;
    for (auto pending = node.successors; !pending.empty();) {
      const uint32_t index = pending.pop_back_val();
      if (graph->nodes[index].kind != FlowNodeKind::Junction)
        labels.insert(getLabel(graph->nodes[index]));
      else if (visited.insert(index).second)
        pending.append(graph->nodes[index].successors);
    }
    description += (description.empty() ? "" : " ") + getLabel(node) + ">";
    for (const std::string &label : labels)
      description += label;
  }
  return description;
}

/// `@A` in `body` stands for a call that prints `A`.
std::string describeBody(std::string body) {
  for (size_t offset = 0; (offset = body.find('@')) != body.npos;)
    body.replace(offset, 2, "printf(\"" + body.substr(offset + 1, 1) + " text\")");
  return describeFunction("void run() {\n" + body + "\n}\n");
}

TEST(ControlFlowGraph, Branches) {
  EXPECT_EQ(describeBody("@A; if (x) @B; else @C; @D;"), "^>A A>BC B>D C>D D>$");
  EXPECT_EQ(describeBody("if (x) { @A; return; } else if (y) @B; @C;"), "^>ABC A>$ B>C C>$");
  EXPECT_EQ(describeBody("if (x) if (y) @A; else @B; @C;"), "^>ABC A>C B>C C>$");
  EXPECT_EQ(describeBody("if constexpr (x) [[likely]] @A; @B;"), "^>AB A>B B>$");
}

TEST(ControlFlowGraph, ConditionalExpressions) {
  EXPECT_EQ(describeBody("n = x ? @A : y ? @B : @C; @D;"), "^>ABC A>D B>D C>D D>$");
  EXPECT_EQ(describeBody("x && @A; @B;"), "^>AB A>B B>$");
}

TEST(ControlFlowGraph, Loops) {
  EXPECT_EQ(describeBody("for (i = 0; i < n; ++i) @A; @B;"), "^>AB A>AB B>$");
  EXPECT_EQ(describeBody("do { @A; } while (x); @B;"), "^>A A>AB B>$");
  EXPECT_EQ(describeBody("do { @A; if (x) break; @B; } while (0); @C;"), "^>A A>BC B>C C>$");
  EXPECT_EQ(describeBody("for (;;) { @A; if (x) continue; @B; if (y) break; } @C;"),
            "^>A A>AB B>AC C>$");
  EXPECT_EQ(describeBody("while (true) @A;"), "^>A A>A");
}

TEST(ControlFlowGraph, LoopMacros) {
  EXPECT_EQ(describeBody("list_for_each(p, l) { @A; if (x) break; @B; } @C;"),
            "^>list_for_each() list_for_each()>AC A>BC B>AC C>$");
  EXPECT_EQ(describeBody("foreach(p, l) @A; @B;"), "^>foreach() foreach()>AB A>AB B>$");
}

TEST(ControlFlowGraph, Switch) {
  EXPECT_EQ(describeBody("switch (x) { case 1: @A; case 2: @B; break; default: @C; } @D;"),
            "^>ABC A>B B>D C>D D>$");
  EXPECT_EQ(describeBody("while (y) switch (x) { case K::a: @A; continue; } @B;"), "^>AB A>AB B>$");
}

TEST(ControlFlowGraph, Goto) {
  EXPECT_EQ(describeBody("again: @A; if (x) goto out; @B; goto again; out: @C;"),
            "^>A A>BC B>A C>$");
}

TEST(ControlFlowGraph, Exceptions) {
  EXPECT_EQ(describeBody("if (x) { @A; throw 1; } @B;"), "^>AB A>$ B>$");
  EXPECT_EQ(describeBody("try { @A; work(); @B; } catch (E &) { @C; } @D;"),
            "^>AC A>work() work()>BC B>D C>D D>$");
}

TEST(ControlFlowGraph, Termination) {
  EXPECT_EQ(describeBody("if (x) { @A; exit(1); } @B;"), "^>AB A> B>$");
  EXPECT_EQ(describeBody("if (x) LOG(FATAL) << \"A text\"; @B;"), "^>AB A> B>$");
  EXPECT_EQ(describeBody("@A; LOG_IF(FATAL, x) << \"B text\"; @C;"), "^>A A>BC B>C C>$");
  EXPECT_EQ(describeBody("pr_emerg(\"A text\"); @B;"), "^>A A>B B>$");
  EXPECT_EQ(describeBody("@A; child.exit(1); @B;"), "^>A A>exit() exit()>B B>$");
}

TEST(ControlFlowGraph, StatementsInMacroArguments) {
  EXPECT_EQ(describeBody("GUARD({ @A; for (x : y) @B; }); @C;"), "^>A A>BC B>BC C>$");
  EXPECT_EQ(describeBody("GUARD(if (x) @A; else @B); @C;"), "^>AB A>C B>C C>$");
  EXPECT_EQ(describeBody("GUARD(\"name\", { if (x) @A; }); @B;"), "^>AB A>B B>$");
  EXPECT_EQ(describeBody("NO_SEMICOLON if (x) @A; @B;"), "^>AB A>B B>$");
}

TEST(ControlFlowGraph, Lambdas) {
  EXPECT_EQ(describeBody("auto f = [&] { @A; return; }; @B; f(); @C;"), "^>B A>C B>A C>$");
  EXPECT_EQ(describeBody("visit([&](int) { @A; return; }); @B;"),
            "^>Avisit() A>Avisit() visit()>B B>$");
}

TEST(ControlFlowGraph, PreprocessorBranches) {
  EXPECT_EQ(describeBody("#ifdef X\n@A;\n#elif Y // # if\n@B;\n#else\n@C;\n#endif\n@D;"),
            "^>ABC A>D B>D C>D D>$");
  EXPECT_EQ(describeBody("#if X\nif (x) {\n#else\nif (y) {\n#endif\n@A; }\n@B;"), "^>AB A>B B>$");
}

TEST(ControlFlowGraph, CallsFollowTheirArguments) {
  EXPECT_EQ(describeBody("@A; p->outer(ns::inner<int>(1));"),
            "^>A A>inner() inner()>outer() outer()>$");
}

TEST(ControlFlowGraph, FindsTheBody) {
  EXPECT_EQ(describeFunction("/* é😀 */ T::T() : a{1}, b(2) { printf(\"A text\"); } int n;"),
            "^>A A>$");
  EXPECT_EQ(describeFunction("\xEF\xBB\xBFvoid f() {\r  if (x)\r\n    printf(\"A text\");\r}\r"),
            "^>$A A>$");
}

TEST(ControlFlowGraph, RejectsDeepNesting) {
  for (const auto &[open, close] : {std::pair('{', '}'), std::pair('(', ')')})
    EXPECT_EQ(describeBody("@A;" + std::string(50'000, open) + std::string(50'000, close)),
              "no graph");
}

} // namespace
} // namespace tracelsp
