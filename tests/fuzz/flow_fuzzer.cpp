// Uses the input as a function body. Reading its control flow must terminate, and every edge,
// message index and line in the result must be in range.
#include "index/frontend/flow/control_flow_reader.h"
#include "index/indexer/incremental_update.h"
#include "index/rules/config.h"
#include "tests/fuzz/fuzz_support.h"

#include <algorithm>

using namespace tracelsp;

namespace {

void checkGraph(const ControlFlowGraph &graph, size_t messageCount) {
  for (const FlowNode &node : graph.nodes) {
    checkInvariant(node.firstMessage + node.messageCount <= messageCount);
    for (const uint32_t successor : node.successors)
      checkInvariant(successor < graph.nodes.size());
  }
}

void checkContext(const MessageContext &context, const Message &message) {
  for (const EnclosingCondition &condition : context.conditions) {
    checkInvariant(condition.line > 0 && condition.line <= condition.endLine);
    checkInvariant(condition.line <= message.getLine());
    checkInvariant(!condition.text.contains('\n'));
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const Config config = parseConfig("");
  const auto text = std::make_shared<const std::string>(
      "void run() {\n" + std::string(toStringView(data, size)) + "\n}\n");
  const SourceReader readSource = [&](const std::string &, std::string &) {
    return std::optional(
        SourceFile{.text = *text, .allFunctions = true, .textLoader = makeMemoryTextLoader(text)});
  };
  const auto snapshot =
      updateSnapshot({}, {{"a.cpp"}, {}}, *config.rules, readSource, {.threads = 1});

  const IndexedFile &file = *snapshot->find("a.cpp");
  ControlFlowReader reader;
  for (uint32_t function = 0; function < file.getFunctions().size(); ++function)
    if (const auto graph = reader.readGraph(file, function))
      checkGraph(*graph, file.getMessages().size());
  for (size_t index = 0; index < std::min<size_t>(file.getMessages().size(), 16); ++index)
    if (const auto context = reader.readContext(Message(file, index)))
      checkContext(*context, Message(file, index));
  return 0;
}
