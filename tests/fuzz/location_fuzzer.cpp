// The input is a source file, a form feed, and log lines. Each location must be inside the file,
// and each span inside its line.
#include "index/indexer/incremental_update.h"
#include "index/resolve/location/location_resolver.h"
#include "index/rules/rule.h"
#include "tests/fuzz/fuzz_support.h"

#include <llvm/ADT/StringExtras.h>

#include <utility>

using namespace tracelsp;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const auto [source, log] = llvm::StringRef(toStringView(data, size)).split('\f');
  const auto text = std::make_shared<const std::string>(source);
  const SourceReader readSource = [&](const std::string &, std::string &) {
    return std::optional(SourceFile{.text = *text, .textLoader = makeMemoryTextLoader(text)});
  };
  const Snapshot snapshot =
      updateSnapshot({},
                     {.changed = {"a.cpp", "a.go", "a.java", "a.js", "a.py", "a.rs", "lib/a.cpp"}},
                     RuleSet(), readSource, {.threads = 1})
          .value_or({});
  const size_t lineCount = 1 + source.count('\n') + source.count('\r');
  resolve::LocationResolver resolver(snapshot);
  std::string_view previous;
  for (const llvm::StringRef line : llvm::split(log, '\n')) {
    const std::string_view next = log.substr(line.end() - log.data() + 1).split('\n').first;
    const auto frame = resolve::parseLanguageFrame(line, {std::exchange(previous, line), next});
    if (const std::optional<Match> match =
            frame ? resolver.resolve(*frame, line) : resolver.resolve(line)) {
      checkInvariant(match->begin < match->end && match->end <= line.size());
      checkInvariant(match->message.getLine() >= 1 && match->message.getLine() <= lineCount);
      checkInvariant(match->message.getParts().empty());
    }
  }
  return 0;
}
