// Parses the input as `.tracelsp.json`. Every diagnostic must be inside the file, parsing must be
// deterministic, and the resulting rules must be usable for indexing.
#include "index/indexer/incremental_update.h"
#include "index/rules/config.h"
#include "tests/fuzz/fuzz_support.h"

#include <algorithm>

using namespace tracelsp;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const std::string_view text = toStringView(data, size);
  const Config config = parseConfig(text);
  checkInvariant(config.rules != nullptr);
  const size_t lineCount = 1 + std::ranges::count(text, '\n') + std::ranges::count(text, '\r');
  for (const ConfigDiagnostic &diagnostic : config.problems)
    checkInvariant(diagnostic.line >= 1 && diagnostic.line <= lineCount &&
                   !diagnostic.message.empty());

  const Config reparsed = parseConfig(text);
  checkInvariant(reparsed.rulesHash == config.rulesHash && reparsed.problems == config.problems);
  checkInvariant(!summarizeRules(*config.rules).empty());

  const SourceReader readSource = [](const std::string &, std::string &) {
    return std::optional(SourceFile{
        .text =
            R"(void f() { say(); say("a %d", 1); say(LOW, "net", "b {}", n); say(x) << "c"; })"});
  };
  checkInvariant(
      updateSnapshot({}, {.changed = {"a.cpp"}}, *config.rules, readSource, {.threads = 1})
          .has_value());
  return 0;
}
