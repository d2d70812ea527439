#include "index/frontend/catalog/trace_events.h"

#include "index/rules/rule.h"
#include "index/support/string_search.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/StringExtras.h>

namespace tracelsp {
namespace {

class TraceEventsFrontend final : public LanguageFrontend {
public:
  explicit TraceEventsFrontend(const RuleSet &rules) : callPrefixes_(rules.eventPrefixes) {}

  ScannedFile scanFile(const ScanInput &input) override {
    DefinitionTableBuilder definitions;
    uint32_t lineNumber = 0;
    for (const llvm::StringRef rawLine : llvm::split(input.text, '\n')) {
      ++lineNumber;
      const std::string_view line = rawLine.trim();
      const size_t open = line.find('(');
      if (line.starts_with('#') || line.starts_with("disable ") || open == std::string_view::npos)
        continue;
      const uint32_t nameEnd = findSpaceStart(line, open);
      const uint32_t nameStart = findWordStart(line, nameEnd);
      for (std::string name : callPrefixes_)
        definitions.addDefinition({.kind = DefinitionKind::Event,
                                   .name = name.append(line.substr(nameStart, nameEnd - nameStart)),
                                   .text = line.substr(open),
                                   .line = lineNumber,
                                   .isExported = true});
    }
    return {.definitions = definitions.buildBlob()};
  }

  void extractMessages(SymbolFile, const Blob &, const SymbolIndex &, MessageSink &) override {}

private:
  std::span<const std::string> callPrefixes_;
};

} // namespace

bool isTraceEventsPath(std::string_view path) {
  return getFileName(path) == "trace-events";
}

std::unique_ptr<LanguageFrontend> createTraceEventsFrontend(const RuleSet &rules) {
  return std::make_unique<TraceEventsFrontend>(rules);
}

} // namespace tracelsp
