// The input is a source file, a form feed, and a log to resolve against it.
#include "index/indexer/incremental_update.h"
#include "index/resolve/resolver.h"
#include "index/rules/config.h"

#include <llvm/ADT/StringExtras.h>

#include <cstdlib>

using namespace tracelsp;

namespace {

void require(bool condition) {
  if (!condition)
    std::abort();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const auto input = llvm::StringRef(reinterpret_cast<const char *>(data), size).split('\f');
  static const Config config = parseConfig("");
  const SourceReader read = [&](const std::string &, std::string &) {
    return std::optional(SourceFile{.text = input.first});
  };
  const Snapshot snapshot =
      updateSnapshot({}, {.changed = {"a.cpp"}}, *config.rules, read, {.threads = 1})
          .value_or(Snapshot());

  std::vector<std::string_view> lines;
  for (const llvm::StringRef line : llvm::split(input.second, '\n'))
    lines.push_back(line);
  const std::vector<ResolvedLine> answers = Resolver(snapshot).resolve(lines);
  require(answers.size() == lines.size());
  for (size_t line = 0; line < lines.size(); ++line) {
    const ResolvedLine &answer = answers[line];
    require(answer.matches.empty() == (answer.status == Status::None));
    require(answer.status != Status::Ambiguous || !answer.matches.front().alternatives.empty());
    for (const Match &match : answer.matches) {
      require(match.begin <= match.end && match.end <= lines[line].size());
      require(match.alternatives.size() <= maxAlternativeCount);
      for (const Value &value : match.values)
        require(value.value.size() <= lines[line].size());
    }
  }
  return 0;
}
