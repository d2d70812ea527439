// Reads the input as a file of each language of the generic front end. The tokens must form a tree,
// the messages must lie inside the file, and each function's control flow must be readable.
#include "index/frontend/flow/control_flow_reader.h"
#include "index/frontend/generic/scan/lexer.h"
#include "index/frontend/languages/languages.h"
#include "index/indexer/incremental_update.h"
#include "index/rules/config.h"
#include "tests/fuzz/fuzz_support.h"

#include <algorithm>

using namespace tracelsp;

namespace {

void checkTokens(std::string_view text, const generic::LanguageSyntax &syntax) {
  generic::TokenList tokens;
  generic::tokenize(text, syntax.lexical, tokens);
  for (uint32_t index = 0; index < tokens.size(); ++index) {
    const generic::Token &current = tokens[index];
    checkInvariant(tokens[index - 1].end <= current.begin && current.begin <= current.end &&
                   current.end <= text.size());
    checkInvariant(index < current.next && current.next <= tokens.getNext(current.parent));
    checkInvariant(current.parent == generic::noToken || current.parent < index);
  }
}

void checkMessages(const IndexedFile &file, size_t lineCount) {
  ControlFlowReader reader;
  for (size_t index = 0; index < file.getMessages().size(); ++index) {
    const Message message(file, index);
    const Range range = message.getRange();
    checkInvariant(range.start.line > 0 && range.start <= range.end && range.end.line <= lineCount);
    checkInvariant(std::ranges::count_if(message.getPattern(), startsPlaceholder) ==
                   std::ranges::count_if(message.getParts(), &Part::isPlaceholder));
    if (const auto context = index < 8 ? reader.readContext(message) : std::nullopt)
      for (const EnclosingCondition &condition : context->conditions)
        checkInvariant(condition.line > 0 && !condition.text.contains('\n'));
  }
  for (uint32_t function = 0; function < file.getFunctions().size(); ++function)
    if (const auto graph = reader.readGraph(file, function))
      for (const FlowNode &node : graph->nodes)
        checkInvariant(node.firstMessage + node.messageCount <= file.getMessages().size());
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const Config config = parseConfig("");
  const auto text = std::make_shared<const std::string>(toStringView(data, size));
  for (const generic::LanguageSyntax *syntax :
       {&generic::rustSyntax, &generic::goSyntax, &generic::pythonSyntax, &generic::javaSyntax,
        &generic::javaScriptSyntax, &generic::typeScriptSyntax})
    checkTokens(toStringView(data, size), *syntax);

  const SourceReader readSource = [&](const std::string &, std::string &) {
    return std::optional(
        SourceFile{.text = *text, .allFunctions = true, .textLoader = makeMemoryTextLoader(text)});
  };
  const auto snapshot =
      updateSnapshot({}, {{"Cargo.toml", "a.go", "a.java", "a.jsx", "a.py", "a.rs", "a.ts"}, {}},
                     *config.rules, readSource, {.threads = 1});
  for (const IndexedFile *file : snapshot->getFiles())
    checkMessages(*file, 1 + std::ranges::count(*text, '\n') + std::ranges::count(*text, '\r'));
  return 0;
}
